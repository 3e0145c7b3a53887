from django.urls import path

from games.markets import views

app_name = "markets"
urlpatterns = [path("", views.index, name="index")]
