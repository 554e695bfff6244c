"""What a match's page shows before the deal."""

from typing import Any

from django.http import HttpRequest

from games.accounts import access
from games.accounts.actions import devices
from games.accounts.viewers import Viewer
from games.lib.topics import topic
from games.matches import lobby
from games.matches.actions import invitations, join_requests, newcomers, quick_play, shared_tables
from games.matches.domain.table import MOST_AT_A_DEVICE, Table
from games.matches.forms import table_choice
from games.matches.models import Invitation, JoinRequest
from games.web import links


def context(request: HttpRequest, viewer: Viewer, table: Table) -> dict[str, Any]:
    context: dict[str, Any] = {
        "waiting_room": table.id,
        "free_seats": range(table.free_seats),
        "expected": access.known_players(viewer).filter(pk__in=table.expected),
        "is_rematch": table.former_dealer is not None,
        "is_quick": table.deals_at is not None,
    }
    if viewer.pk in table.people:
        context["present_at"] = [table.id]
        context["invite"] = links.invite(request, table.code)
        context["friends"] = invitations.invitable(table, viewer) if table.free_seats else []
        on_the_device = devices.viewers_at(request)
        here = shared_tables.at_this_device(table, on_the_device)
        context["present_with"] = [each.pk for each in here if each.pk != viewer.pk]
        if table.free_seats and not table.options.rated and len(here) < MOST_AT_A_DEVICE:
            context["may_add_a_player"] = bool(here)
            others = (each for each in on_the_device if table.seat_of(each.pk) is None)
            context["others_here"] = [
                each.player
                for each in others
                if newcomers.is_welcome(table, each)
                or join_requests.outsiders_in_the_way(table, each, on_the_device)
            ]
        may_be_asked = table.group or any(each.player.is_child for each in on_the_device)
        requests = JoinRequest.objects.filter(match=table.id, is_refused=False)
        context["is_someone_asking"] = asked = set(
            requests.values_list("group", flat=True) if may_be_asked else ()
        )
        if asked.isdisjoint(viewer.managed_groups):
            context["adults_here"] = [each.player for each in on_the_device if asked & each.managed_groups]
        context["invited"] = Invitation.objects.filter(match=table.id).values_list("recipient", flat=True)
    if viewer.pk == table.host:
        context["head_starts"] = (0, 300, 600, 1000)
        context |= table_choice.questions(table, viewer)
        context["may_find_players"] = quick_play.may_find_players(table, viewer)
        if len(table.seats) == 1 and not (table.deals_at or table.expected):
            context["tables"] = lobby.listing(viewer)
            context["topics"] = [topic("match", table.id), *lobby.topics_for(viewer)]
    return context
