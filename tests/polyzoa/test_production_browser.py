from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.dealer.models import Deal
from games.polyzoa.models import Clearing
from games.rooms import phases
from games.rooms.locking import locked
from games.rules.polyzoa.proof import lock_delay_ms
from tests.polyzoa.pages import move_on
from tests.support.browser import enter
from tests.support.play import member, private_room, seen_by


def test_celery_locks_a_window_after_its_hidden_delay(production_site, browse):
    me = member()
    room = private_room(me, game="books", clock_seconds=120)
    seed = Deal.objects.get().seed
    # A long delay, so that a lock at the countdown's end could not pass for it.
    window = next(window for window in range(1, 19) if lock_delay_ms(seed, window) > 1500)
    while seen_by(room).table.window < window:
        move_on(room)
    page = browse(user=me.user)
    enter(page, room.get_absolute_url())
    page.locator(".front-books [name=yes]").first.click()
    page.get_by_role("button", name="Place order").click()
    expect(page.locator("#orders li")).to_have_count(1)

    zero = timezone.now()
    with locked(room.code) as running:
        phases.move_clock(running, zero - running.closes_at)
    expect(page.locator(".trades")).to_contain_text("10 traded, 10 with the house")
    late = Clearing.objects.get(key__endswith=f":{window}").cleared_at - zero
    assert late >= timedelta(milliseconds=lock_delay_ms(seed, window))
