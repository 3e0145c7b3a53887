from django.urls import path

from games.study.views import downloads

app_name = "study"
urlpatterns = [
    path("games/<uuid:game_id>.json", downloads.record, name="record"),
]
