from datetime import timedelta

from django.db import models

HEARTBEAT_TIMEOUT = timedelta(seconds=10)


class Process(models.Model):
    id = models.CharField(primary_key=True, max_length=16)
    heard_at = models.DateTimeField()


class ProcessPresence(models.Model):
    """Who is at one match, lobby or board through one process. It lapses with that process's heartbeat."""

    pk = models.CompositePrimaryKey("location", "process")
    location = models.CharField(max_length=32, db_collation="C")
    process = models.ForeignKey(Process, models.CASCADE, db_constraint=False, db_index=False)
    sightings = models.JSONField()
