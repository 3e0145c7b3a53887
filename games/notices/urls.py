from django.urls import path

from games.notices import views

app_name = "notices"
urlpatterns = [
    path("me/notifications/", views.notices, name="page"),
    path("me/notifications/choices/", views.choose, name="choose"),
    path("me/notifications/device/", views.device, name="device"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker, name="service_worker"),
]
