"""Students whom the second release stored are still one person each."""

from django.test import Client

from accounts.enrolment import CLAIM_FIELD
from games.courses.models import Student
from games.courses.roster import entries
from tests.upgrade import second_release

RELEASE = second_release


def test_two_stored_entries_merge_and_both_codes_work():
    kept, other = Student.objects.filter(player__isnull=False, player__user=None)[:2]
    paths = [kept.personal_path, other.personal_path]
    entries.merge(kept, other)
    for path in paths:
        phone = Client()
        assert phone.post(path, follow=True).context["student"] == kept
        assert CLAIM_FIELD in phone.get("/accounts/login/").text
