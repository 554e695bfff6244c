from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "games.accounts"
    verbose_name = "Players"

    def ready(self) -> None:
        from games.accounts import (
            allauth_adapter,  # noqa: F401 - connects their signal receivers
            player_changes,  # noqa: F401 - connects their signal receivers
        )
