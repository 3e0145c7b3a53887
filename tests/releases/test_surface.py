"""A program written against a release keeps working: nothing that it could name has gone."""

import inspect
import os
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.conf import settings

from tests.releases import surface

RELEASED = Path(__file__).with_name("surface-40e3e62.txt").read_text().splitlines()


def released(kind):
    found = [line.partition(" ")[2] for line in RELEASED if line.startswith(f"{kind} ")]
    assert found
    return found


@pytest.fixture(scope="module")
def today():
    command = [sys.executable, "-P", surface.__file__]
    env = {name: os.environ[name] for name in ("PATH", "BURNCARD_DATA")}
    return subprocess.check_output(command, cwd=settings.ASSETS_DIR, env=env, text=True).splitlines()


@pytest.mark.parametrize("kind", ["command", "script", "route", "variable", "setting", "field", "task"])
def test_what_an_operator_or_a_link_could_name_is_still_there(today, kind):
    assert [name for name in released(kind) if f"{kind} {name}" not in today] == []


def test_a_job_that_the_release_queued_can_still_be_run():
    assert all(callable(pkgutil.resolve_name(path)) for path in released("job"))


def accepts_every_call(old, thing):
    """Whether `thing` takes whatever the parameters `old` took, and gives each the same meaning."""
    before = inspect.signature(eval(f"lambda {old.replace('=', '=None')}: None")).parameters
    now = inspect.signature(thing).parameters

    def positional(parameters):
        return [name for name, each in parameters.items() if each.kind < each.KEYWORD_ONLY]

    def required(parameters):
        fixed = [each for each in parameters.values() if "VAR" not in each.kind.name]
        return {each.name for each in fixed if each.default is each.empty}

    return (
        before.keys() <= now.keys()
        and positional(now)[: len(positional(before))] == positional(before)
        and required(now) <= required(before)
    )


@pytest.mark.parametrize(
    ("now", "accepted"),
    [
        (lambda a, b=1, new=2, *, c=3: None, True),
        (lambda a, new=2, b=1, *, c=3: None, False),
        (lambda a, b, *, c=3: None, False),
        (lambda a, b=1: None, False),
        (lambda a, b=1, *, c=3, new: None, False),
    ],
)
def test_a_signature_may_only_gain_optional_parameters_at_its_end(now, accepted):
    assert accepts_every_call("a, b=, *, c=", now) == accepted


def is_a_field(path):
    """A dataclass's field with no default is not an attribute of its class."""
    owner, _, name = path.rpartition(".")
    classes = inspect.getmro(pkgutil.resolve_name(owner)) if ":" in owner else ()
    return any(name in inspect.get_annotations(each) for each in classes)


def broken(line):
    path, is_callable, old = line.removesuffix(")").partition("(")
    try:
        thing = pkgutil.resolve_name(path)
    except (ImportError, AttributeError):
        return None if is_a_field(path) else f"{line} has gone"
    if is_callable and not accepts_every_call(old, thing):
        return f"{line} now takes ({surface.parameters(thing)})"
    return None


def test_every_public_name_imports_and_takes_the_same_arguments():
    assert list(filter(None, map(broken, released("python")))) == []
