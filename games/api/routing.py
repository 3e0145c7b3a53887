"""The agents' sockets. They sign in with a token, so they get no cookies and no Origin check."""

from django.urls import URLPattern

websocket_urlpatterns: list[URLPattern] = []
