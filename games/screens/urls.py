from django.urls import path

from games.screens.views import pairing, tv

urlpatterns = [
    path("tv/", tv.show, name="tv"),
    path("tv/pair/", pairing.pair, name="pair-screen"),
    path("tv/unpair/", pairing.unpair, name="unpair-screen"),
]
