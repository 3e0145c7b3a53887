from django.contrib.auth.models import Permission
from django.core.management import call_command

from games.staff.permissions import staff_group
from tests.upgrade import release


def test_staff_can_open_the_pages_that_the_upgrade_added(client):
    client.force_login(release.player("keeper").user)
    assert client.get("/admin/archive/finishedgame/").status_code == 200


def test_a_permission_that_a_superuser_took_away_stays_away():
    taken = Permission.objects.get(codename="view_finishedgame")
    staff_group().permissions.remove(taken)
    call_command("migrate", verbosity=0)
    assert taken not in staff_group().permissions.all()
