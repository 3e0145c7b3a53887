from django.urls import path

from games.anytime import views

app_name = "anytime"
urlpatterns = [
    path("", views.home, name="home"),
    path("deal/", views.deal, name="deal"),
    path("next/", views.go_on, name="next"),
    path("challenges/", views.new_challenge, name="new_challenge"),
    path("challenges/against/<int:rival_id>/", views.new_challenge, name="challenge_member"),
    path("challenges/<slug:code>/", views.challenge, name="challenge"),
    path("challenges/<slug:code>/accept/", views.accept, name="accept"),
    path("challenges/<slug:code>/call-off/", views.call_off, name="call_off"),
]
