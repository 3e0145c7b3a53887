"""The lists that /ratings/ offers. Another app adds its own with `add_tab`, in its `ready`."""

from django.urls import reverse

from leaderboards.models import Pool

POOL_LABELS: dict[str, str] = {Pool.RANKED: "People", Pool.AGENTS: "Agents"}

_added: dict[str, str] = {}


def add_tab(label: str, url_name: str) -> None:
    """The page behind the tab should draw the same row of tabs, with `{% rating_tabs label %}`."""
    _added[label] = url_name


def all_tabs() -> dict[str, str]:
    """Each tab's address, by its label."""
    pools = {label: f"{reverse('ratings')}?pool={pool}" for pool, label in POOL_LABELS.items()}
    return pools | {label: reverse(url_name) for label, url_name in _added.items()}
