from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.accounts.models import Player
from games.moderation.actions import sanctions
from games.moderation.models import Kind


class Command(BaseCommand):
    help = "Lifts a player's bans and suspensions, as the admin would."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--reason", default="", help="For the log.")

    def handle(self, *args: Any, name: str, reason: str, **options: Any) -> None:
        player = Player.objects.named(name)
        if player is None:
            raise CommandError(f"Nobody is called {name}.")
        if not player.is_barred:
            raise CommandError(f"{player.name} is neither banned nor suspended.")
        for sanction in sanctions.in_force(player).filter(kind__in=[Kind.BAN, Kind.SUSPEND]):
            sanctions.lift(None, sanction, reason)
        self.stdout.write(f"{player.name} can play again.")
