from django.urls import path

from games.polyzoa import views

app_name = "polyzoa"
urlpatterns = [
    path("<slug:code>/start/", views.start, name="start"),
    path("<slug:code>/ladder/<int:window>/<slug:book>/", views.ladder, name="ladder"),
    path("<slug:code>/fills/", views.my_fills, name="fills"),
    path("<slug:code>/skill/", views.skill_and_luck, name="skill"),
]
