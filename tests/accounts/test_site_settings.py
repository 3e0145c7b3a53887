import pytest

from accounts.models import User
from accounts.this_site import this_site
from games.staff.permissions import staff_group

pytestmark = pytest.mark.django_db

PAGE = "/admin/accounts/site/"


def test_the_owner_edits_the_one_row_and_reading_it_costs_no_query(admin_client, django_assert_num_queries):
    typed = {"name": "Card Club", "sign_up": "domains", "domains": "@Example.edu,  alumni.example.edu"}
    assert "is not a domain" in admin_client.post(PAGE, typed | {"domains": "https://a.example/"}).text
    assert "Name at least one" in admin_client.post(PAGE, typed | {"domains": ""}).text
    assert admin_client.post(PAGE, typed).status_code == 302
    with django_assert_num_queries(0):
        assert (this_site().name, this_site().domains) == ("Card Club", "example.edu alumni.example.edu")


def test_staff_edit_the_words_but_not_who_may_come_in(client, ana):
    User.objects.update(is_staff=True)
    ana.user.groups.add(staff_group())
    client.post(PAGE, {"name": "Card Club", "sign_up": "invited", "members_only": "on"})
    assert (this_site().name, this_site().sign_up, this_site().members_only) == ("Card Club", "anyone", False)
