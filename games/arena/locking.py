from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.arena.models import Competition


@contextmanager
def locked(competition: Competition) -> Iterator[Competition]:
    """The competition as it now stands, for one transaction. Take this lock before any room's."""
    with transaction.atomic():
        yield Competition.objects.select_for_update(no_key=True).get(pk=competition.pk)
