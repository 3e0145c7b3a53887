from django.urls import path, re_path

from leaderboards import views

app_name = "leaderboards"
urlpatterns = [
    path("", views.this_month, name="index"),
    path("how/", views.how_it_works, name="how"),
    path("career/", views.career, name="career"),
    re_path(r"^(?P<year>[0-9]{4})/(?P<month>[0-9]{1,2})/$", views.month, name="month"),
]
