from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "games.accounts"
    verbose_name = "Players"

    def ready(self) -> None:
        from games.accounts import player_changes  # noqa: F401 - connects its signal receivers
