from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.accounts.models import Player
from games.moderation.actions import sanctions
from games.moderation.models import Kind, Reason


class Command(BaseCommand):
    help = "Bans a player, as the admin would."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument(
            "--reason", required=True, help=f"Any text. These are translated: {', '.join(Reason.values)}"
        )

    def handle(self, *args: Any, name: str, reason: str, **options: Any) -> None:
        player = Player.objects.named(name)
        if player is None:
            raise CommandError(f"Nobody is called {name}.")
        if not reason.strip():
            raise CommandError("The reason may not be empty: the player is shown it.")
        sanctions.give(None, player, Kind.BAN, *((reason, "") if reason in Reason.values else ("", reason)))
        self.stdout.write(f"{player.name} is banned.")
