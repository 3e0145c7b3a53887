from django.urls import URLPattern, URLResolver

app_name = "polyzoa"
urlpatterns: list[URLPattern | URLResolver] = []
