from django.urls import path

from games.staff import views

app_name = "trouble"
urlpatterns = [
    path("games/<uuid:game_id>/report/", views.report_game, name="report_game"),
    path("players/<int:player_id>/report/", views.report_player, name="report_player"),
    path("players/<int:player_id>/block/", views.block, name="block"),
    path("players/<int:player_id>/unblock/", views.unblock, name="unblock"),
    path("me/blocks/", views.blocked_players, name="blocks"),
]
