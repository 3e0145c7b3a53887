from math import inf

from games.archive import follow_ups
from games.archive.models import FollowUp


def drain(*kinds):
    """Do all the queued work that is due, or only these kinds of it. None of it may fail."""
    follow_ups.work(inf, kinds)
    assert not list(FollowUp.objects.failing().values_list("kind", "error"))
