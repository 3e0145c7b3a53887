from django.urls import path

from games.groups.views import hosts, members, projector, results

app_name = "groups"
urlpatterns = [
    path("join/", members.enter_code, name="enter_code"),
    path("groups/new/", hosts.new, name="new"),
    path("groups/<slug:code>/", members.group, name="group"),
    path("groups/<slug:code>/status/", members.status, name="status"),
    path("groups/<slug:code>/my-table/", members.my_table, name="my_table"),
    path("groups/<slug:code>/join/", members.join, name="join"),
    path("groups/<slug:code>/leave/", members.leave, name="leave"),
    path("groups/<slug:code>/carry-on/", members.carry_on, name="carry_on"),
    path("groups/<slug:code>/desk/", hosts.desk_status, name="desk_status"),
    path("groups/<slug:code>/control/", hosts.control, name="control"),
    path("groups/<slug:code>/screen/", projector.hosts_screen, name="screen"),
    path(
        "groups/<slug:code>/screen/status/",
        projector.hosts_screen,
        {"template": "groups/screen.html#status"},
        "screen_status",
    ),
    path("groups/<slug:code>/debrief/", results.debrief, name="debrief"),
    path("groups/<slug:code>/replays/", results.replays, name="replays"),
    path("groups/<slug:code>/<slug:name>.csv", results.download, name="download"),
    path("screen/<slug:key>/", projector.screen, name="projector"),
    path(
        "screen/<slug:key>/status/",
        projector.screen,
        {"template": "groups/screen.html#status"},
        "projector_status",
    ),
    path("screen/<slug:key>/debrief/", projector.debrief, name="projector_debrief"),
]
