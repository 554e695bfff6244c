from django.urls import path

from games.journey.views import learning, stops

urlpatterns = [
    path("learn/", learning.first_game, name="learn"),
    path("practice/", learning.practice, name="practice"),
    path("journey/", stops.show_map, name="journey"),
    path("journey/stops/<slug:key>/", stops.show_stop, name="journey-stop"),
    path("journey/prizes/", stops.show_prizes, name="prizes"),
    path("journey/prizes/wear/", stops.wear_prize, name="wear-prize"),
    path("journey/prizes/take-off/", stops.stop_wearing, name="stop-wearing"),
]
