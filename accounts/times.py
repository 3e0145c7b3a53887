"""The one way to show a time of day. For a date alone, the `date` filter already uses the reader's zone."""

from datetime import datetime, tzinfo

from django import template
from django.utils import dateformat, timezone
from django.utils.html import format_html

register = template.Library()


def moment_text(at: datetime, zone: tzinfo | None = None) -> str:
    """Such as "Mon 4 Jan, 15:00 PST", with the year if it is another. For mail, pass `player.zone`."""
    local = timezone.localtime(at, zone)
    is_this_year = local.year == timezone.localtime(None, zone).year
    return f"{dateformat.format(local, 'D j M' if is_this_year else 'D j M Y')}, {_clock(local)}"


@register.simple_tag(takes_context=True)
def moment(context: template.Context, at: datetime | None, course_zone: tzinfo | None = None) -> str:
    """`{% moment at %}`. A time that a course has set also shows the course's own clock, if that differs."""
    if not at:
        return ""
    reader_zone = getattr(getattr(context, "request", None), "reader_zone", None)
    local = timezone.localtime(at, reader_zone or course_zone)
    text = moment_text(at, local.tzinfo)
    if course_zone and (there := at.astimezone(course_zone)).utcoffset() != local.utcoffset():
        day = "" if there.date() == local.date() else dateformat.format(there, "D ")
        text += f" ({day}{_clock(there)} course time)"
    # On a first visit the server doesn't know the zone yet, so static/js/time-zone.js rewrites the text.
    mark = "" if reader_zone or course_zone else " data-zone-unknown"
    return format_html('<time datetime="{}"{}>{}</time>', at.isoformat(timespec="seconds"), mark, text)


def _clock(local: datetime) -> str:
    # Many zones have no letters, and are called "+04" or "-03".
    name = local.strftime("%Z")
    return f"{local:%H:%M} {name if name.isalpha() else 'UTC' + name}"
