from django.apps import AppConfig


class ModerationConfig(AppConfig):
    name = "games.moderation"

    def ready(self) -> None:
        # These need the models loaded.
        from allauth.mfa import signals

        from games.moderation.actions import second_factor

        signals.authenticator_added.connect(second_factor.after_adding)
        signals.authenticator_removed.connect(second_factor.after_removing)
