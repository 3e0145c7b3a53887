from django.test import Client

from games.groups.models import Group
from tests.upgrade import release


def test_released_groups_each_get_a_projectors_link_and_keep_their_results():
    keys = list(Group.objects.values_list("screen_key", flat=True))
    assert len(set(keys)) == len(keys) > 1
    pages = [Client().get(f"/screen/{key}/debrief/") for key in keys]
    assert {page.status_code for page in pages} == {200}
    assert any("The winner overpaid" in page.text for page in pages)
    playing = release.group("playing")
    assert (playing.plan, playing.experiment, playing.asks_estimates, playing.same_lots) == (
        "",
        "",
        False,
        True,
    )
