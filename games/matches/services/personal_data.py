"""All that the site holds about one player: handing it over, and deleting it."""

from collections.abc import AsyncIterator

import msgspec
from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _

from games.accounts import login_list, player_changes, viewers
from games.accounts.groups import membership
from games.accounts.groups.models import Role
from games.accounts.models import GuestCode, Player, Separation
from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal
from games.lib.tasks import in_thread
from games.matches import access
from games.matches.domain import player_view, records
from games.matches.domain.table import Table
from games.matches.models import Match, Phrase
from games.matches.results import profiles
from games.matches.services import leaving, visits
from games.matches.storage import repository

EXPORT_BATCH = 50
_OWN_FIELDS = (
    "id", "name", "email", "avatar", "is_guest", "date_joined", "last_login", "language", "theme", "sound",
    "hears_phrases", "slap_for_me", "time_zone", "quiet_from", "quiet_until", "name_in_group", "is_little",
    "bot_delay_ms", "card_back", "table_color",
)  # fmt: skip


def about(player: Player, reader: Viewer) -> dict[str, object]:
    """For the player, or for an adult who looks after them."""
    own = viewers.of(player)
    # Children are not told that they are kept apart, or from whom.
    separations = Separation.objects.filter(first__managed_by__in=reader.managed_groups)
    return {
        "player": {name: getattr(player, name) for name in _OWN_FIELDS},
        "profile": profiles.profile(player, own),
        "sanctions": list(player.sanctions.values("kind", "reason", "note", "created_at", "until", "appeal")),
        "reports_made": list(player.reports_made.values("report__reason", "report__created_at")),
        "groups": list(player.memberships.values("group__name", "role")),
        "code_to_join_a_group": list(GuestCode.objects.filter(player=player).values("expires_at")),
        "requests_to_join": list(player.join_requests.values("asked_at", "is_refused")),
        "screens_paired": list(player.screens.values("paired_at", "match", "group", "tournament__key")),
        "devices": login_list.active_logins(player, reader.device),
        "devices_logged_out_of": list(
            player.logins.exclude(logged_out_at=None).values("device__kind", "logged_out_at")
        ),
        "tokens": list(player.tokens.values("label", "created_at")),
        "blocked": list(player.blocks.values_list("blocked__name", flat=True)),
        "kept_apart_from": [
            *separations.filter(first=player).values_list("second__name", flat=True),
            *separations.filter(second=player).values_list("first__name", flat=True),
        ],
        "lessons": list(player.attendances.values("lesson__began_at", "lesson__ended_at")),
        "tournaments": list(player.entries.values("tournament__key", "joined_at", "withdrawn_by")),
        "tournaments_organised": list(player.tournaments.values("key", "created_at", "ended_at")),
        "points": dict(player.seats.exclude(points=None).values_list("match", "points")),
        "journey": list(player.journey_attempts.filter(match__void=False).values("stop", "match", "stars")),
        "puzzles_solved": list(player.solved_puzzles.values("puzzle", "solved_at")),
        "notices": list(player.channels.values("kind", "endpoint")),
        "unsent_mail": list(player.outgoing_mail.values("address", "subject")),
        "invitations": list(access.invitations_to(own).values("match", "sender__name", "sent_at")),
        "watched_by_code": list(
            Match.objects.filter(watchers__contains=[player.pk]).values_list("id", flat=True)
        ),
        "results_not_seen": list(player.unseen_results.values_list("match", flat=True)),
        "phrases": list(Phrase.objects.filter(player=player).values("match", "phrase", "at")),
    }


async def export(player: Player, reader: Viewer) -> AsyncIterator[bytes]:
    """One JSON document, a batch of matches at a time. It holds no connection while the reader catches up."""
    yield msgspec.json.encode(await in_thread(about, player, reader))[:-1] + b',"matches":['
    ids: list[str] = await in_thread(
        list, player.seats.order_by("match_created_at").values_list("match", flat=True)
    )
    separator = b""
    for start in range(0, len(ids), EXPORT_BATCH):
        if batch := await in_thread(_matches_as_json, ids[start : start + EXPORT_BATCH], reader):
            yield separator + batch
            separator = b","
    yield b"]}"


def _matches_as_json(ids: list[str], reader: Viewer) -> bytes:
    """A running match shows only what its reader may see."""
    return b",".join(
        msgspec.json.encode(records.record(table) if table.has_ended else _running(table, reader))
        for table in repository.load_tables(ids)
        if table.has_ended or access.may_see(reader, table)
    )


def _running(table: Table, reader: Viewer) -> player_view.View:
    has_own_cards = access.seat_to_read_from(reader, table) is not None
    return player_view.view(table, reader.pk if has_own_cards else None, ())


def require_deletable(player: Player) -> None:
    other_owners = Player.objects.filter(is_superuser=True, is_active=True).exclude(pk=player.pk)
    if player.is_superuser and not other_owners.exists():
        message = _("You are this site's only owner. First make someone else an owner, under Players.")
        raise Refusal("illegal", message)


def delete(player: Player) -> None:
    """Other people's matches stay whole, with this player's seat anonymous."""
    require_deletable(player)
    with transaction.atomic():
        for member in player.memberships.exclude(role=Role.CHILD).select_related("group"):
            membership.remove_adult(member.group, player.pk)
    leaving.leave_matches(player.seats.all())
    visits.stop_watching(player.pk, Match.objects.all())
    while not _erase(player):  # A deal has just given them another seat.
        leaving.leave_matches(player.seats.all())


def _erase(player: Player) -> bool:
    with transaction.atomic():
        # This waits for a deal that is under way, and keeps any later one from seating them.
        is_there = Player.objects.select_for_update().filter(pk=player.pk).exists()
        if is_there and player.seats.filter(is_open=True).exists():
            transaction.set_rollback(True)  # Which gives the lock back.
            return False
        for report in player.reports.filter(resolved_at=None):
            report.outlive_player()
        # A new revision, so that no server's copy of a match can write the player back.
        theirs = Q(pk__in=player.seats.values("match")) | Q(owner=player) | Q(host=player)
        Match.objects.filter(theirs).update(revision=F("revision") + 1)
        player.seats.update(player=None, bot_avatar="mouse")
        player.outcomes.update(slap_ms=None)
        Player.objects.filter(pk=player.pk).delete()
        player_changes.announce(player.pk)
    return True
