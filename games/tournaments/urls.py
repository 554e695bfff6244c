from django.urls import include, path

from games.tournaments.views import board_buttons, organiser, player

_of_a_tournament = [
    path("", player.show, name="tournament"),
    path("join/", player.join, name="tournament-join"),
    path("withdraw/", player.withdraw, name="tournament-withdraw"),
    path("hand-over/", player.hand_over),
    path("certificates/", player.print_certificates, name="certificates"),
    path("tables/", organiser.tables, name="tournament-tables"),
    path("spreadsheet/", organiser.spreadsheet, name="tournament-spreadsheet"),
    path("board/", organiser.board, name="tournament-board"),
    path("board/begin/", board_buttons.bring_class_in, name="tournament-begin"),
    path("board/deal/", board_buttons.deal, name="tournament-deal"),
    path("board/pause/", board_buttons.pause, name="tournament-pause"),
    path("board/resume/", board_buttons.resume, name="tournament-resume"),
    path("board/end-time/", board_buttons.set_end_time, name="tournament-end-time"),
    path("board/own-screen/", board_buttons.set_own_screen),
    path("board/finish/", board_buttons.finish_tables, name="tournament-finish"),
    path("board/remove/", board_buttons.remove_player, name="tournament-remove"),
    path("board/readmit/", board_buttons.readmit_player, name="tournament-readmit"),
    path("board/end/", board_buttons.end, name="tournament-end"),
]

urlpatterns = [
    path("tournaments/", player.mine, name="tournaments"),
    path("tournaments/new/", organiser.new, name="new-tournament"),
    path("tournaments/<slug:key>/", include(_of_a_tournament)),
]
