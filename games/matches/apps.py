from django.apps import AppConfig


class MatchesConfig(AppConfig):
    name = "games.matches"

    def ready(self) -> None:
        from games.matches.notifications import push_sessions  # noqa: F401 - connects its signal receivers
