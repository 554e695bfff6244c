from django.urls import path

from games.puzzles import views

urlpatterns = [
    path("puzzles/", views.show_path, name="puzzles"),
    path("puzzles/<slug:puzzle_id>/", views.play, name="puzzle"),
    path("groups/<int:group_id>/puzzles/", views.group_puzzles, name="group-puzzles"),
    path("groups/<int:group_id>/puzzles/stop/", views.stop_showing, name="stop-showing-puzzle"),
    path("groups/<int:group_id>/puzzles/<slug:puzzle_id>/", views.play_for_a_group, name="group-puzzle"),
]
