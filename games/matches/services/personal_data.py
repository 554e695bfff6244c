"""All that the site holds about one player: handing it over, and deleting it."""

from collections.abc import AsyncIterator

import msgspec
from django.db import transaction
from django.db.models import F, Q

from games.accounts import login_list, player_changes
from games.accounts.groups import membership
from games.accounts.groups.models import Role
from games.accounts.models import GuestCode, Player, Separation
from games.lib.tasks import in_thread
from games.matches.domain import permissions, player_view, records
from games.matches.models import Match, Phrase
from games.matches.results import profiles
from games.matches.services import leaving
from games.matches.storage import repository

EXPORT_BATCH = 50
_OWN_FIELDS = (
    "id", "name", "email", "avatar", "is_guest", "date_joined", "last_login", "language", "theme", "sound",
    "hears_phrases", "slap_for_me", "time_zone", "quiet_from", "quiet_until", "name_in_group", "is_little",
    "bot_delay_ms", "card_back", "table_color",
)  # fmt: skip


def about(player: Player) -> dict[str, object]:
    return {
        "player": {name: getattr(player, name) for name in _OWN_FIELDS},
        "profile": profiles.profile(player, player),
        "sanctions": list(player.sanctions.values("kind", "reason", "note", "created_at", "until", "appeal")),
        "reports_made": list(player.reports_made.values("report__reason", "report__created_at")),
        "groups": list(player.memberships.values("group__name", "role")),
        "code_to_join_a_group": list(GuestCode.objects.filter(player=player).values("expires_at")),
        "requests_to_join": list(player.join_requests.values("asked_at", "is_refused")),
        "screens_paired": list(player.screens.values("paired_at", "match", "group", "tournament__key")),
        "devices": login_list.active_logins(player, None),
        "tokens": list(player.tokens.values("label", "created_at")),
        "blocked": list(player.blocks.values_list("blocked__name", flat=True)),
        "kept_apart_from": [
            *Separation.objects.filter(first=player).values_list("second__name", flat=True),
            *Separation.objects.filter(second=player).values_list("first__name", flat=True),
        ],
        "lessons": list(player.attendances.values("lesson__began_at", "lesson__ended_at")),
        "tournaments": list(player.entries.values("tournament__key", "joined_at", "withdrawn_by")),
        "tournaments_organised": list(player.tournaments.values("key", "created_at", "ended_at")),
        "points": dict(player.seats.exclude(points=None).values_list("match", "points")),
        "journey": list(player.journey_attempts.filter(match__void=False).values("stop", "match", "stars")),
        "puzzles_solved": list(player.solved_puzzles.values("puzzle", "solved_at")),
        "notices": list(player.channels.values("kind", "endpoint")),
        "unsent_mail": list(player.outgoing_mail.values("address", "subject")),
        "invitations": list(player.invitations.values("match", "sender__name", "sent_at")),
        "results_not_seen": list(player.unseen_results.values_list("match", flat=True)),
        "phrases": list(Phrase.objects.filter(player=player).values("match", "phrase", "at")),
    }


async def export(player: Player, reader: Player) -> AsyncIterator[bytes]:
    """One JSON document, a batch of matches at a time. It holds no connection while the reader catches up."""
    yield msgspec.json.encode(await in_thread(about, player))[:-1] + b',"matches":['
    ids: list[str] = await in_thread(
        list, player.seats.order_by("match_created_at").values_list("match", flat=True)
    )
    separator = b""
    for start in range(0, len(ids), EXPORT_BATCH):
        if batch := await in_thread(_matches_as_json, ids[start : start + EXPORT_BATCH], reader):
            yield separator + batch
            separator = b","
    yield b"]}"


def _matches_as_json(ids: list[str], reader: Player) -> bytes:
    """A running match shows only what its reader may see."""
    return b",".join(
        msgspec.json.encode(
            records.record(table) if table.has_ended else player_view.view(table, reader.pk, ())
        )
        for table in repository.load_tables(ids)
        if table.has_ended or permissions.may_see(table, reader)
    )


def delete(player: Player) -> None:
    """Other people's matches stay whole, with this player's seat anonymous."""
    player_id = player.pk
    with transaction.atomic():
        for member in player.memberships.exclude(role=Role.CHILD).select_related("group"):
            membership.remove_adult(member.group, player_id)
    leaving.leave_matches(player.seats.all())
    with transaction.atomic():
        # A new revision, so that no server's copy of a match can write the player back.
        theirs = Q(pk__in=player.seats.values("match")) | Q(owner=player) | Q(host=player)
        Match.objects.filter(theirs).update(revision=F("revision") + 1)
        player.seats.update(player=None, bot_avatar="mouse")
        player.outcomes.update(slap_ms=None)
        player.delete()
        player_changes.announce(player_id)
