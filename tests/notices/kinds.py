from datetime import timedelta

from django.utils import timezone

from games.notices.telling import Kind

NEWS = Kind("test-news", "There is news", is_mailed=True)
MOVE = Kind("test-move", "It is my move in a test", is_mailed=True, is_reminder=True)
ASKED = Kind("test-asked", "Something happens that few care about", is_on=False)
DAILY = Kind("test-daily", "Something happens often", at_most_every=timedelta(days=1))


def after(**time):
    return timezone.now() + timedelta(**time)
