from django.apps import AppConfig


class SoloConfig(AppConfig):
    name = "games.solo"

    def ready(self) -> None:
        from games.solo.journey import progress  # noqa: F401 - connects its signal receiver
