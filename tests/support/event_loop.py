"""Keeps Playwright's event loop to itself.

Playwright's sync API leaves its loop marked as running between calls. Django would then refuse every query,
and `async_to_sync` and pytest-asyncio would refuse to start, so the mark is set only while a call lasts.
"""

import asyncio
import functools
import inspect
from contextlib import contextmanager

import pytest
from playwright._impl import _sync_base
from playwright.sync_api import _generated, sync_playwright


@contextmanager
def confined_playwright():
    playwright = sync_playwright().start()
    loop = asyncio.get_running_loop()
    asyncio._set_running_loop(None)

    def confine(function):
        @functools.wraps(function)
        def call(*args, **kwargs):
            __tracebackhide__ = True
            outer = asyncio._get_running_loop()
            asyncio._set_running_loop(loop)
            try:
                return function(*args, **kwargs)
            finally:
                asyncio._set_running_loop(outer)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for owner, name, member in _members(_generated, _sync_base):
            if inspect.isfunction(member):
                patch.setattr(owner, name, confine(member))
            elif isinstance(member, property):
                patch.setattr(owner, name, member.getter(confine(member.fget)))
        try:
            yield playwright
        finally:
            confine(playwright.stop)()


def _members(*modules):
    for module in modules:
        for owner in vars(module).values():
            if inspect.isclass(owner) and owner.__module__ == module.__name__:
                for name, member in list(vars(owner).items()):
                    if name in ("__enter__", "__exit__") or not name.startswith("_"):
                        yield owner, name, member
