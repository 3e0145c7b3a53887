"""Lists what a program may rely on in the checkout that it is run in, one thing to a line.

To record a release, run this file from that release's checkout, with that release's packages:

    python /path/to/tests/releases/surface.py > /path/to/tests/releases/surface-COMMIT.txt
"""

import argparse
import inspect
import os
import pkgutil
import re
import sys
from importlib import import_module
from pathlib import Path
from unittest import mock

PACKAGES = ("games.bots", "games.client", "games.rules")
# What the manual offers to a new game, and the engine's entry points.
MODULES = ("games.rooms.game", "games.rooms.phases")
NAMES = (
    "config.asgi:application",
    "config.celery:app",
    "games.rooms.actions:act",
    "games.rooms.clock:advance",
    "games.rooms.locking:locked",
    "games.rooms.snapshots:view",
)
OUR_APPS = ("accounts", "config", "games", "leaderboards")


def parameters(thing):
    """A signature without its annotations, such as `a, b=, *, c=`. An `=` marks a default."""
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in inspect.signature(thing).parameters.values()
    ]
    return str(inspect.Signature(bare))[1:-1].replace("Ellipsis", "")


def python_names():
    modules = [*PACKAGES, *MODULES]
    for package in PACKAGES:
        modules += [
            each.name for each in pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
        ]
    names = [f"{module}:{name}" for module in modules for name in _defined_in(import_module(module))]
    for name in [*NAMES, *names]:
        yield from _describe(name, pkgutil.resolve_name(name))


def models(every_model):
    for model in every_model:
        if model.__module__.startswith(OUR_APPS):
            yield f"python {model.__module__}:{model.__name__}"
            yield from (f"field {model._meta.label}.{field.name}" for field in model._meta.fields)


def _defined_in(module):
    names = re.findall(r"^(?:def |class )?([A-Za-z]\w*)(?:\(|:| =)", Path(module.__file__).read_text(), re.M)
    return [name for name in [*names, *getattr(module, "__all__", ())] if hasattr(module, name)]


def _describe(path, thing):
    is_class = inspect.isclass(thing) and thing.__module__.startswith(PACKAGES + MODULES)
    has_own_arguments = is_class and inspect.isfunction(thing.__init__)
    is_callable = has_own_arguments or (callable(thing) and inspect.isroutine(inspect.unwrap(thing)))
    yield f"python {path}({parameters(thing)})" if is_callable else f"python {path}"
    if is_class and path == f"{thing.__module__}:{thing.__name__}":
        for name in {*vars(thing), *inspect.get_annotations(thing)}:
            if not name.startswith("_"):
                yield from _describe(f"{path}.{name}", getattr(thing, name, None))


def variables():
    """Those that the settings read. This must run before anything else loads the settings."""
    read = set()

    class Watched(dict):
        def __getitem__(self, name):
            read.add(name)
            return super().__getitem__(name)

        def get(self, name, default=None):
            read.add(name)
            return super().get(name, default)

    # Some are read only when there is a database server. Nothing connects to it.
    with mock.patch("os.environ", Watched(os.environ, DATABASE_URL="postgres://127.0.0.1/none")):
        import_module("config.settings")
    manual = "".join(page.read_text() for page in Path("docs").glob("*.md"))
    return [f"variable {name}" for name in read if name.startswith("BURNCARD_") or f"`{name}`" in manual]


def _arguments(command, parser):
    yield f"command {command}"
    for action in parser._actions:
        for name in action.option_strings or [action.dest]:
            yield f"command {command} {name}"
            if isinstance(action, argparse._SubParsersAction):
                for choice, subparser in action.choices.items():
                    yield from _arguments(f"{command} {choice}", subparser)
            else:
                yield from (f"command {command} {name} {choice}" for choice in action.choices or ())


def commands():
    from django.core.management import BaseCommand, get_commands, load_command_class

    from games.client.__main__ import _parser

    yield from _arguments("games.client", _parser())
    everywhere = set(_arguments("", BaseCommand().create_parser("burncard", ""))) - {"command "}
    for name, app in get_commands().items():
        if app.startswith(OUR_APPS):
            lines = _arguments("", load_command_class(app, name).create_parser("burncard", name))
            yield from (line.replace(" ", f" {name}", 1) for line in lines if line not in everywhere)
    yield from (f"script {path.name}" for path in Path("scripts").glob("[a-z]*"))


def routes(patterns, prefix="/"):
    for pattern in patterns:
        path = prefix + re.sub(r"(\?P)?<[^>]*>", "<>", str(pattern.pattern))
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, path)
        elif pattern.name != "app_list":  # The admin's, which changes with every new app.
            yield f"route {path}"


def everything():
    sys.path.insert(0, str(Path.cwd()))
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    yield from variables()

    import django
    from django.apps import apps
    from django.urls import get_resolver

    from config import settings
    from config.celery import app

    django.setup()
    app.loader.import_default_modules()
    yield from (f"task {name}" for name in app.tasks if name.startswith(OUR_APPS))
    yield from (f"job {path}" for path in settings.PERIODIC_JOBS)
    yield from (f"setting {name}" for name in vars(settings) if name.isupper())
    yield from models(apps.get_models())
    yield from routes(get_resolver().url_patterns)
    yield from commands()
    yield from python_names()


if __name__ == "__main__":
    print("\n".join(sorted(set(everything()))))
