from django.urls import include, path

from games.matches.views import (
    add_player,
    family_table,
    join,
    join_requests,
    match_buttons,
    match_page,
    new_table,
    no_script_clock,
    play_together,
)

urlpatterns = [
    path("new/", new_table.new_table, name="new-table"),
    path("lobby/<slug:match_id>/", join.sit, name="sit"),
    path("matches/<slug:match_id>/", match_page.match, name="match"),
    path("matches/<slug:match_id>/", include(match_buttons)),
    path("matches/<slug:match_id>/clock/", no_script_clock.clock, name="match-clock"),
    path("together/<slug:match_id>/seat/", play_together.seat_another, name="together-seat"),
    path("together/<slug:match_id>/add/", add_player.add_player, name="together-add"),
    path("together/<slug:match_id>/rematch/", play_together.rematch, name="together-rematch"),
    path("together/<slug:match_id>/leave/", play_together.leave, name="together-leave"),
    path("family/<uuid:key>/", family_table.page, name="family-table"),
    path("groups/<int:group_id>/table/renew/", family_table.renew_link, name="renew-family-link"),
    path("groups/requests/let-in/", join_requests.let_in, name="let-visitor-in"),
    path("groups/requests/later/", join_requests.put_aside, name="put-visitor-aside"),
    path("groups/requests/turn-away/", join_requests.turn_away, name="turn-visitor-away"),
]
