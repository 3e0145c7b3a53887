from django.urls import path

from games.rivals import views

app_name = "rivals"
urlpatterns = [
    path("players/", views.players, name="players"),
    path("players/<int:player_id>/challenge/", views.challenge, name="challenge"),
    path("me/presence/", views.hide, name="hide"),
    path("me/reactions/", views.mute, name="mute"),
    path("play/now/", views.play_now, name="play_now"),
    path("rooms/<slug:code>/answer/", views.answer, name="answer"),
    path("rooms/<slug:code>/decline/", views.decline, name="decline"),
    path("rooms/<slug:code>/react/", views.react, name="react"),
    path("rooms/<slug:code>/reactions/", views.reactions_so_far, name="reactions"),
]
