from django.urls import include, path

from games.lessons.views import board, board_buttons, coming_in, results, substitutes, term

_board = [
    path("", board.board, name="lesson"),
    path("begin/", board_buttons.begin, name="lesson-begin"),
    path("learn/", board_buttons.learn_first, name="lesson-learn"),
    path("own-screen/", board_buttons.set_own_screen),
    path("deal/", board_buttons.deal, name="lesson-deal"),
    path("seat/", board_buttons.seat_latecomer, name="lesson-seat"),
    path("options/", board_buttons.set_options, name="lesson-options"),
    path("pause/", board_buttons.pause, name="lesson-pause"),
    path("resume/", board_buttons.resume, name="lesson-resume"),
    path("end-time/", board_buttons.set_end_time, name="lesson-end-time"),
    path("finish/", board_buttons.finish_tables, name="lesson-finish"),
    path("let-in/", board_buttons.let_in, name="lesson-let-in"),
    path("turn-away/", board_buttons.turn_away, name="lesson-turn-away"),
    path("release/", board_buttons.release_name, name="lesson-release"),
    path("end/", board_buttons.end, name="lesson-end"),
]

urlpatterns = [
    path("class/<slug:code>/", coming_in.tap_name, name="tap-name"),
    path("lesson/", coming_in.wait, name="in-lesson"),
    path("lesson/come-in/", coming_in.come_in, name="come-in"),
    path("lesson/another/", coming_in.another_child, name="another-child"),
    path("groups/<int:group_id>/lesson/", include(_board)),
    path("substitute/<slug:token>/", substitutes.use_link, name="substitute"),
    path("groups/<int:group_id>/substitutes/", substitutes.manage, name="substitutes"),
    path("groups/<int:group_id>/substitutes/revoke/", substitutes.revoke, name="revoke-substitute"),
    path("groups/<int:group_id>/term/", term.of_the_group, name="term"),
    path("groups/<int:group_id>/children/<int:child_id>/report/", term.of_a_child, name="child-report"),
    path("groups/<int:group_id>/lessons/", results.earlier, name="lessons"),
    path("groups/<int:group_id>/lessons/<int:lesson_id>/", results.show),
]
