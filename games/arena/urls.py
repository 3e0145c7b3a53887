from django.urls import path

from games.arena.views import actions, pages, records

app_name = "arena"
urlpatterns = [
    path("", pages.index, name="index"),
    path("new/", actions.new, name="new"),
    path("<slug:key>/", pages.competition, name="competition"),
    path("<slug:key>/live/", pages.live, name="live"),
    path("<slug:key>/tables/<int:number>/", pages.watch, name="watch"),
    path("<slug:key>/replays/", records.replays, name="replays"),
    path("<slug:key>/records.zip", records.download, name="download"),
    path("<slug:key>/enter/", actions.enter, name="enter"),
    path("<slug:key>/withdraw/", actions.withdraw, name="withdraw"),
    path("<slug:key>/start/", actions.start, name="start"),
    path("<slug:key>/stop/", actions.stop, name="stop"),
    path("<slug:key>/remove/<int:entry_id>/", actions.remove, name="remove"),
]
