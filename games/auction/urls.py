from django.urls import path

from games.auction import views

app_name = "auction"
urlpatterns = [
    path("rooms/<slug:code>/reviews/", views.reviews, name="reviews"),
    path("rooms/<slug:code>/reviews/<int:last>/", views.five_lots, name="five_lots"),
]
