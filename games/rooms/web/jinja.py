"""The `.jinja` templates, which draw what is pushed. `config/jinja.py` sets up their engine."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from typing import Any, cast

from django.template import engines
from django.template.backends.jinja2 import Jinja2
from jinja2 import Template, TemplateNotFound
from markupsafe import Markup

from games.rooms.concerns import Concern

# Each game's own filters, by name. Every template can use them.
game_filters = Concern[Mapping[str, Callable[..., Any]]]("jinja_filters")


def template(name: str) -> Template:
    return cast(Jinja2, engines["jinja2"]).env.get_template(name)


def compile_all() -> None:
    """A template takes a tenth of a second or more to compile, and every room would wait for it."""
    engine = cast(Jinja2, engines["jinja2"]).env
    for name in engine.list_templates(extensions=["jinja"]):
        engine.get_template(name)


@cache
def exists(name: str) -> bool:
    try:
        template(name)
    except TemplateNotFound:
        return False
    return True


def macro(name: str) -> Callable[..., Markup]:
    """`name` is a file and one of its macros: "rooms/label.jinja#label"."""
    file, _, inside = name.partition("#")
    return cast(Callable[..., Markup], getattr(template(file).module, inside))


def remembered(name: str, most: int = 512) -> Callable[..., Markup]:
    """As `macro`, but it draws again only for new arguments. Most of a page is the same for a whole table.

    A macro sees nothing but its arguments, so no viewer can be sent what was drawn from another's secrets.
    """
    return lru_cache(most)(lambda *arguments, **named: macro(name)(*arguments, **named))
