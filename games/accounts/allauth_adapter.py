"""Fits django-allauth to players."""

from contextlib import AbstractContextManager, suppress
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.signals import password_reset, user_signed_up
from allauth.core import context
from django.contrib.auth.signals import user_logged_in
from django.db import IntegrityError, transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.accounts import login_list, mail_outbox, names, rate_limits, recovery, signups
from games.accounts.models import NAME_TAKEN, Player
from games.lib import site_address
from games.lib.refusals import Refusal, for_adults_only


class _WrongPassword(Exception):
    pass


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_password_mismatch": _("That name and password do not go together. Try again."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        if not signups.are_open_to(request):
            raise Refusal(
                "forbidden",
                str(_("This site takes no new accounts without an invitation. Ask the adult who runs it.")),
            )
        return True

    def new_user(self, request: HttpRequest) -> Player:
        """A guest who signs up stays the same player, and so keeps their matches."""
        user = request.user
        return Player.objects.get(pk=user.pk) if user.is_authenticated and user.is_guest else Player()

    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Any:
        rate_limits.spend(rate_limits.NEW_PLAYERS_PER_ADDRESS, rate_limits.address(request))
        user.is_guest = False
        try:
            with transaction.atomic():
                guest = Player.objects.select_for_update(no_key=True).filter(pk=user.pk, is_guest=True)
                if user.pk and not guest.exists():  # An adult has just taken them into a group.
                    raise for_adults_only()
                return super().save_user(request, user, form, commit)
        except IntegrityError:
            raise Refusal("name_taken", str(NAME_TAKEN)) from None

    def clean_username(self, username: str, shallow: bool = False) -> str:
        player = self.new_user(context.request)
        player.name = names.tidy(username)
        player.check_name()
        return player.name

    def authenticate(self, request: HttpRequest, **credentials: str) -> Player | None:
        with suppress(_WrongPassword), counting_bad_passwords(request, credentials.get("username", "")):
            player: Player | None = super().authenticate(request, **credentials)
            if player is None:
                raise _WrongPassword
            return player
        return None

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        with suppress(Refusal):  # Saying so would tell a stranger that the address is known here.
            rate_limits.spend(rate_limits.MAILS_PER_ADDRESS, rate_limits.address(self.request))
            rate_limits.spend(rate_limits.MAILS_PER_RECIPIENT, email.casefold())
            message = self.render_mail(template_prefix, email, {"email": email, **context})
            mail_outbox.add(message, context.get("user"))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return _at_the_public_address(super().get_email_confirmation_url(request, emailconfirmation))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _at_the_public_address(super().get_reset_password_from_key_url(key))

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **kwargs: Any
    ) -> None:
        # Every page shows who is playing, so saying it again is noise.
        if not message_template.endswith(("logged_in.txt", "logged_out.txt")):
            super().add_message(request, level, message_template, *args, **kwargs)


def _at_the_public_address(url: str) -> str:
    """allauth uses the request's host, which may be one that works only at home."""
    return site_address.current() + urlsplit(url).path


def counting_bad_passwords(request: HttpRequest, name: str) -> AbstractContextManager[None]:
    return rate_limits.counting_failures(
        (rate_limits.BAD_PASSWORDS_PER_ACCOUNT, names.caseless_key(name)),
        (rate_limits.BAD_PASSWORDS_PER_ADDRESS, rate_limits.address(request)),
    )


@receiver(user_logged_in)
def _note_device(request: HttpRequest, **details: Any) -> None:
    request.session[login_list.DESCRIPTION_KEY] = login_list.describe(request)


@receiver(user_signed_up)
def _make_recovery_code(request: Any, user: Player, **details: Any) -> None:
    request.recovery_code = recovery.new_code(user)  # The sign-up page shows it next.


@receiver(password_reset)
def _password_was_reset(user: Player, **details: Any) -> None:
    recovery.new_code(user)  # Whoever had the password may have made the last one.
    recovery.revoke_logins(user)
