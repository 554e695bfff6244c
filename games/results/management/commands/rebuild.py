from typing import Any

from django.core.management import BaseCommand

from games.lib.progress_bar import Progress
from games.matches.models import Match
from games.results import counting


class Command(BaseCommand):
    help = "Works out all points, statistics, badges and ratings again. Play can go on meanwhile."

    def handle(self, *args: Any, **options: Any) -> None:
        while counting.count_ended():
            pass
        total = Match.objects.filter(counted=True).count()
        counting.rebuild(Progress(total))
        self.stdout.write(f"Rebuilt from {total} match{'es' * (total != 1)}.")
