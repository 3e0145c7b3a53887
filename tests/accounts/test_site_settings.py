import pytest

from accounts.this_site import this_site

pytestmark = pytest.mark.django_db

PAGE = "/admin/accounts/site/1/change/"


def test_the_owner_edits_the_one_row_and_reading_it_costs_no_query(admin_client, django_assert_num_queries):
    assert admin_client.get("/admin/accounts/site/").url == PAGE
    typed = {"name": "Card Club", "sign_up": "domains", "domains": "@Example.edu,  alumni.example.edu"}
    assert "is not a domain" in admin_client.post(PAGE, typed | {"domains": "https://a.example/"}).text
    assert "Name at least one" in admin_client.post(PAGE, typed | {"domains": ""}).text
    assert admin_client.post(PAGE, typed).status_code == 302
    with django_assert_num_queries(0):
        assert (this_site().name, this_site().domains) == ("Card Club", "example.edu alumni.example.edu")
