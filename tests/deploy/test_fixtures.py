"""The fixtures that the other tests stand on."""

import asyncio

import httpx
import pytest
from asgiref.sync import async_to_sync
from playwright.sync_api import expect

from accounts.models import User
from tests.support.browser import assert_accessible


def test_the_browser_and_the_orm_work_side_by_side(site, browse, client):
    staff = User.objects.create_superuser("keeper", password="a long password")
    page = browse(user=staff)
    with page.expect_navigation(), page.expect_response("**/admin/") as response:
        page.goto("/admin/")
    assert response.value.status == 200
    expect(page.locator("body")).to_contain_text("keeper", ignore_case=True)
    assert User.objects.get() == staff
    assert async_to_sync(asyncio.sleep)(0, "ran") == "ran"
    assert client.get("/admin/").status_code == 302


async def test_async_tests_run_after_browser_tests():
    assert await asyncio.sleep(0, "ran") == "ran"


def test_console_errors_and_inaccessible_pages_are_caught(browse):
    page = browse()
    page.set_content("<button></button><script>console.error('first'); throw new Error('second')</script>")
    with pytest.raises(pytest.fail.Exception, match="button-name"):
        assert_accessible(page)
    assert len(browse.unexpected_errors()) == 2
    browse.allow("first", "second")


def test_the_site_comes_back_after_kill_9(site):
    site.kill()
    with pytest.raises(httpx.ConnectError):
        httpx.get(site.url, trust_env=False)
    site.start()
    assert httpx.get(f"{site.url}/accounts/login/", trust_env=False).status_code == 200
