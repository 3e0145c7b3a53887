from django import template

from games.rooms.web import jinja

register = template.Library()


@register.simple_tag
def macro(name: str, *arguments: object) -> str:
    """Draws a Jinja macro in a Django template: `{% macro "rooms/label.jinja#label" player %}`."""
    return jinja.macro(name)(*arguments)
