from django.urls import URLPattern, URLResolver

app_name = "auction"
urlpatterns: list[URLPattern | URLResolver] = []
