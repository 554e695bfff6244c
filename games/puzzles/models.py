from django.conf import settings
from django.db import models
from django.utils import timezone


class SolvedPuzzle(models.Model):
    pk = models.CompositePrimaryKey("player", "puzzle")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="solved_puzzles", db_index=False
    )
    puzzle = models.CharField(max_length=8)
    solved_at = models.DateTimeField(default=timezone.now)


class ShownPuzzle(models.Model):
    """What a group's big screens show while an adult plays a puzzle for the class."""

    group = models.OneToOneField("groups.Group", models.CASCADE, primary_key=True, related_name="+")
    puzzle = models.CharField(max_length=8)
    actions = models.JSONField()
    is_new_move = models.BooleanField()  # Or else a move was taken back, and there is nothing to animate.
    hints_given = models.SmallIntegerField(db_default=0, default=0)  # For the position that it has come to.
    changed_at = models.DateTimeField(auto_now=True)
