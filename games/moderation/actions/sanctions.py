"""Warnings, mutes, suspensions and bans. What is in force is copied to the player, so it costs no query."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import names
from games.accounts.actions import guests
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal
from games.moderation import audit_log
from games.moderation.access import require_authority
from games.moderation.models import Kind, Sanction

USUAL_LENGTH = timedelta(days=7)
FOR_EVER = datetime(9000, 1, 1, tzinfo=UTC)
# A lifted one is news only as the answer to an appeal.
_UNREAD = Q(acknowledged_at=None) & (Q(lifted_at=None) | ~Q(appeal=""))


@transaction.atomic
def give(
    actor: Viewer | None,
    player: Player,
    kind: str,
    reason: str,
    note: str = "",
    until: datetime | None = None,
) -> None:
    require_authority(actor, player, kind)
    player = Player.objects.locked(player.pk)
    until = (until or timezone.now() + USUAL_LENGTH) if kind in (Kind.MUTE, Kind.SUSPEND) else None
    player.sanctions.create(kind=kind, reason=reason, note=note, until=until)
    if kind == Kind.RENAME:
        player.retired_name = names.digest(player.name)
        player.name, player.name_in_group = guests.suggest_name(), ""
    _enforce(player)
    audit_log.write(
        actor.player if actor else None,
        f"{kind} player {player.pk}" + (f" until {until:%Y-%m-%d}" if until else ""),
        ": ".join(filter(None, (reason, note))),
    )


@transaction.atomic
def lift(actor: Viewer | None, sanction: Sanction, why: str) -> None:
    require_authority(actor, sanction.player, sanction.kind)
    player = Player.objects.locked(sanction.player_id)
    player.sanctions.filter(pk=sanction.pk).update(lifted_at=timezone.now())
    _answer_appeal(player, sanction)
    audit_log.write(actor.player if actor else None, f"lift {sanction}", why)


@transaction.atomic
def turn_down_appeal(actor: Viewer, sanction: Sanction, why: str) -> None:
    require_authority(actor, sanction.player, sanction.kind)
    _answer_appeal(Player.objects.locked(sanction.player_id), sanction)
    audit_log.write(actor.player, f"turn down the appeal against {sanction}", why)


@transaction.atomic
def tell_of_removal(player: Player) -> None:
    player = Player.objects.locked(player.pk)
    player.sanctions.create(kind=Kind.REMOVE)
    _enforce(player)


def appeal(player: Player, sanction: int, text: str) -> None:
    if not player.sanctions.filter(pk=sanction, appeal="", lifted_at=None).update(
        appeal=text, appeal_is_open=True
    ):
        raise Refusal("illegal", _("You have appealed against this already."))


def in_force(player: Player) -> QuerySet[Sanction]:
    return player.sanctions.filter(Q(kind=Kind.BAN) | Q(until__gt=timezone.now()), lifted_at=None)


def to_show(player: Player) -> QuerySet[Sanction]:
    """Those that the player has yet to read, or that are still in force."""
    return (in_force(player) | player.sanctions.filter(_UNREAD)).order_by("-pk")


@transaction.atomic
def acknowledge(player: Player, up_to: int, new_name: str = "") -> None:
    """Only what was on the page. After a forced change of name, the player may pick their own."""
    player = Player.objects.locked(player.pk)
    read = player.sanctions.filter(pk__lte=up_to, acknowledged_at=None)
    if new_name and read.filter(kind=Kind.RENAME).exists():
        player.name, player.name_in_group = names.tidy(new_name), ""
        player.check_name()
    read.update(acknowledged_at=timezone.now())
    player.reports_made.filter(report__resolved_at__isnull=False).update(was_told=True)
    _enforce(player)


def _answer_appeal(player: Player, sanction: Sanction) -> None:
    """The player is shown the sanction again, with how their appeal ended."""
    player.sanctions.filter(pk=sanction.pk, appeal_is_open=True).update(
        appeal_is_open=False, acknowledged_at=None
    )
    _enforce(player)


def _enforce(player: Player) -> None:
    unlifted = list(player.sanctions.filter(lifted_at=None))

    def until(*kinds: str) -> datetime | None:
        return max((each.until or FOR_EVER for each in unlifted if each.kind in kinds), default=None)

    player.barred_until, player.muted_until = until(Kind.SUSPEND, Kind.BAN), until(Kind.MUTE)
    player.has_sanction_to_read = player.sanctions.filter(_UNREAD).exists()
    player.has_news = player.reports_made.filter(report__resolved_at__isnull=False, was_told=False).exists()
    player.save()  # Saving tells every server process.
