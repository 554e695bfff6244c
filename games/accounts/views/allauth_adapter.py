"""Fits django-allauth to players."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.accounts import names, rate_limits, viewers
from games.accounts.actions import devices, password_guesses, signups
from games.accounts.models import NAME_TAKEN, Player
from games.lib import client_address, site_address
from games.lib.refusals import Refusal, for_adults_only
from games.notices import outbox


class _WrongPassword(Exception):
    pass


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_password_mismatch": _("That name and password do not go together. Try again."),
    }

    def new_user(self, request: HttpRequest) -> Player:
        """A guest who signs up stays the same player, and so keeps their matches."""
        return signups.guest_signing_up(request) or Player()

    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Any:
        rate_limits.spend(rate_limits.NEW_PLAYERS_PER_ADDRESS, client_address.of(request))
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
        with suppress(_WrongPassword), password_guesses.counting(request, credentials.get("username", "")):
            player: Player | None = super().authenticate(request, **credentials)
            if player is None:
                raise _WrongPassword
            return player
        return None

    def pre_login(self, request: HttpRequest, user: Player, **details: Any) -> Any:
        if user.managed_by and user.managed_by.archived_at:
            raise Refusal("forbidden", str(_("Your group has been archived. Ask your teacher or parent.")))
        if user.is_staff:  # allauth asks for a second factor only while nobody is logged in.
            devices.step_aside(request)
        return super().pre_login(request, user, **details)

    def login(self, request: HttpRequest, user: Player) -> None:
        devices.log_in(request, user, gave_password=True)

    def logout(self, request: HttpRequest) -> None:
        """allauth calls it when a link in an email is for someone other than the current player."""
        if request.method == "POST":  # Opening the link changes nothing. Using it does.
            devices.step_aside(request)

    def reauthenticate(self, user: Player, password: str) -> bool:
        is_right: bool = super().reauthenticate(user, password)
        if is_right and (viewer := viewers.current(context.request)):
            devices.note_password(viewer)
        return is_right

    def is_reauthentication_required(self, **details: Any) -> bool:
        viewer = viewers.current(context.request)
        return not (viewer and viewer.has_given_password)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        with suppress(Refusal):  # Saying so would tell a stranger that the address is known here.
            rate_limits.spend(rate_limits.MAILS_PER_ADDRESS, client_address.of(self.request))
            rate_limits.spend(rate_limits.MAILS_PER_RECIPIENT, email.casefold())
            message = self.render_mail(template_prefix, email, {"email": email, **context})
            outbox.add_mail(email, message.subject, message.body, context.get("user"))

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
