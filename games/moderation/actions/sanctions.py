"""Warnings, mutes, suspensions and bans. What is in force is copied to the player, so it costs no query."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import names
from games.accounts.actions import guests
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal
from games.lib.topics import publish, topic
from games.moderation import audit_log, impartiality
from games.moderation.access import require_authority
from games.moderation.deeds import Deed
from games.moderation.models import Kind, Report, Reporter, Sanction

USUAL_LENGTH = timedelta(days=7)
FOR_EVER = datetime(9000, 1, 1, tzinfo=UTC)
END_IS_NEWS_FOR = timedelta(days=30)


@transaction.atomic
def give(
    actor: Viewer | None,
    player: Player,
    kind: str,
    reason: str,
    note: str = "",
    until: datetime | None = None,
    *,
    report: Report | None = None,
) -> None:
    require_authority(actor, player, kind)
    is_alone = bool(actor and not report and impartiality.require_for_sanctioning(actor, player))
    player = Player.objects.locked(player.pk)
    until = (until or timezone.now() + USUAL_LENGTH) if kind in (Kind.MUTE, Kind.SUSPEND) else None
    player.sanctions.create(
        kind=kind,
        reason=reason,
        note=note,
        until=until,
        given_by_id=actor.pk if actor else None,
        report=report,
    )
    if kind == Kind.RENAME:
        player.retired_name = names.digest(player.name)
        player.name, player.name_in_group = guests.suggest_name(), ""
    _enforce(player)
    details: audit_log.Details = {"reason": reason, "had_nobody_else": is_alone}
    if until:
        details["day"] = timezone.localdate(until).isoformat()
    audit_log.write(actor.player if actor else None, Deed(kind), player=player.pk, why=note, **details)


@transaction.atomic
def lift(actor: Viewer | None, sanction: Sanction, why: str) -> None:
    """Whoever gave it may always take it back. The player is told."""
    require_authority(actor, sanction.player, sanction.kind)
    is_alone = bool(actor and actor.pk != sanction.given_by_id and impartiality.require_for(actor, sanction))
    player = Player.objects.locked(sanction.player_id)
    unlifted = player.sanctions.filter(pk=sanction.pk, lifted_at=None)
    if unlifted.update(lifted_at=timezone.now(), appeal_is_open=False, **_news()):
        _note_decision(actor, Deed.LIFT, player, sanction, why, is_alone=is_alone)


@transaction.atomic
def turn_down_appeal(actor: Viewer, sanction: Sanction, why: str) -> None:
    """The player is shown the sanction again, with how their appeal ended."""
    require_authority(actor, sanction.player, sanction.kind)
    is_alone, player = impartiality.require_for(actor, sanction), Player.objects.locked(sanction.player_id)
    appealed = player.sanctions.filter(pk=sanction.pk, appeal_is_open=True)
    if not appealed.update(appeal_is_open=False, **_news()):
        raise Refusal("stale", _("Someone else has just dealt with this appeal."))
    _note_decision(actor, Deed.TURN_DOWN_APPEAL, player, sanction, why, is_alone=is_alone)


@transaction.atomic
def tell_of_removal(actor: Viewer, player: Player) -> None:
    player = Player.objects.locked(player.pk)
    player.sanctions.create(kind=Kind.REMOVE, given_by_id=actor.pk)
    _enforce(player)


def tell_of_ends() -> None:
    """A player who read a mute or a suspension while it held is told when it has run out."""
    now = timezone.now()
    ended = Sanction.objects.filter(
        lifted_at=None, acknowledged_at__lt=F("until"), until__range=(now - END_IS_NEWS_FOR, now)
    )
    for sanction in ended:
        with transaction.atomic():
            player = Player.objects.locked(sanction.player_id)
            ended.filter(pk=sanction.pk).update(**_news())
            _enforce(player)


def appeal(player: Player, sanction: int, text: str) -> None:
    if not player.sanctions.filter(pk=sanction, appeal="", lifted_at=None).update(
        appeal=text, appeal_is_open=True
    ):
        raise Refusal("illegal", _("You have appealed against this already."))
    publish(topic("inbox"))


def in_force(player: Player) -> QuerySet[Sanction]:
    return player.sanctions.filter(Q(kind=Kind.BAN) | Q(until__gt=timezone.now()), lifted_at=None)


def decided_reports(reporter: Player) -> QuerySet[Reporter]:
    """Those whose outcome they have yet to hear."""
    return reporter.reports_made.filter(report__resolved_at__isnull=False, was_told=False)


def to_show(player: Player) -> QuerySet[Sanction]:
    """Those that the player has yet to read, or that are still in force."""
    return (in_force(player) | player.sanctions.filter(acknowledged_at=None)).order_by("-pk")


@transaction.atomic
def acknowledge(player: Player, shown_at: datetime, new_name: str = "") -> None:
    """Only what was on the page. After a forced change of name, the player may pick their own."""
    player = Player.objects.locked(player.pk)
    read = player.sanctions.filter(changed_at__lte=shown_at, acknowledged_at=None)
    if new_name and read.filter(kind=Kind.RENAME).exists():
        player.name, player.name_in_group = names.tidy(new_name), ""
        player.check_name()
    read.update(acknowledged_at=timezone.now())
    decided_reports(player).filter(report__resolved_at__lte=shown_at).update(was_told=True)
    _enforce(player)


def _news() -> dict[str, datetime | None]:
    """The fields that make a sanction unread again."""
    return {"acknowledged_at": None, "changed_at": timezone.now()}


def _note_decision(
    actor: Viewer | None, deed: Deed, player: Player, sanction: Sanction, why: str, *, is_alone: bool
) -> None:
    _enforce(player)
    audit_log.write(
        actor.player if actor else None,
        deed,
        player=player.pk,
        why=why,
        kind=sanction.kind,
        had_nobody_else=is_alone,
    )
    publish(topic("inbox"))


def _enforce(player: Player) -> None:
    unlifted = list(player.sanctions.filter(lifted_at=None))

    def until(*kinds: str) -> datetime | None:
        return max((each.until or FOR_EVER for each in unlifted if each.kind in kinds), default=None)

    player.barred_until, player.muted_until = until(Kind.SUSPEND, Kind.BAN), until(Kind.MUTE)
    # One that is over is only news, which never takes a player from their table.
    unread = list(player.sanctions.filter(acknowledged_at=None))
    player.has_sanction_to_read = any(not (each.lifted_at or each.has_run_out) for each in unread)
    player.has_news = bool(unread) or decided_reports(player).exists()
    player.save()  # Saving tells every server process.
