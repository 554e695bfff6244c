from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "games.events"

    def ready(self) -> None:
        from games.events.tournaments import rounds  # noqa: F401 - `rebuild` counts results too
