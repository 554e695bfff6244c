from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "games.matches"

    def ready(self) -> None:
        from games.matches.notifications import push_subscriptions  # noqa: F401 - connects its signal receivers
