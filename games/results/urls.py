from django.urls import path

from games.results.views import history, profiles, replay

urlpatterns = [
    path("matches/", history.my_matches, name="history"),
    path("matches/<slug:match_id>/replay/", replay.replay, name="replay"),
    path("matches/<slug:match_id>/share/", replay.share, name="share"),
    path("matches/<slug:match_id>/share/revoke/", replay.revoke_link, name="revoke-share"),
    path("shared/<slug:token>/", replay.shared, name="shared"),
    path("players/<name>/", profiles.profile, name="profile"),
    path("players/<name>/matches/", history.their_matches, name="their-matches"),
    path("leaderboard/", profiles.leaderboard, name="leaderboard"),
]
