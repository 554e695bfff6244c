"""Nobody decides a case that they are part of, unless the site has nobody else who could."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

from allauth.mfa.models import Authenticator
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.groups.models import Membership, Role
from games.lib import site_address
from games.lib.refusals import Refusal
from games.moderation.access import GROUP_ADULTS_MAY
from games.moderation.models import Report, Sanction

Case = Report | Sanction  # A sanction stands for the appeal against it.


class Deciders:
    """Looks up who could decide these cases, once for all of them."""

    def __init__(self, cases: Iterable[Case]) -> None:
        self._groups = {each.player.managed_by_id for each in cases if each.player and each.player.is_child}

    def of(self, case: Case) -> set[int]:
        """Those who have the authority, whether or not they are part of it."""
        adults = self._adults[case.player.managed_by_id] if case.player else set()
        if isinstance(case, Report):
            return {*self._staff, *adults}
        staff = {pk for pk, is_owner in self._staff.items() if is_owner or not case.player.is_superuser}
        is_the_groups = case.kind in GROUP_ADULTS_MAY and case.given_by_id in adults
        return (staff | adults if is_the_groups else staff) - {case.player_id}

    def may_decide(self, viewer: Viewer, case: Case) -> bool:
        """The one whom it is about comes last of all."""
        able = self.of(case)
        return viewer.pk in ((able - parties_to(case)) or (able - {case.player_id}) or able)

    @cached_property
    def _staff(self) -> dict[int, bool]:
        return _active_staff()

    @cached_property
    def _adults(self) -> dict[int | None, set[int]]:
        found = Membership.objects.filter(group__in=self._groups, role=Role.MANAGER, player__is_active=True)
        adults: dict[int | None, set[int]] = defaultdict(set)
        for group, adult in found.exclude(player__barred_until__gt=timezone.now()).values_list(
            "group", "player"
        ):
            adults[group].add(adult)
        return adults


def parties_to(case: Case) -> set[int | None]:
    """Whom it is about, who complained, who sat in the match, and who gave the sanction."""
    if isinstance(case, Sanction):
        return {case.player_id, case.given_by_id, *(parties_to(case.report) if case.report else ())}
    seated = case.match.seats.all() if case.match else ()
    return {
        case.player_id,
        *(each.player_id for each in case.reporters.all()),
        *(each.player_id for each in seated),
    }


def require_for(actor: Viewer, case: Case) -> bool:
    """Gives whether they are part of it, which the log must then say."""
    if not Deciders([case]).may_decide(actor, case):
        raise _someone_else()
    return actor.pk in parties_to(case)


def require_for_sanctioning(actor: Viewer, player: Player) -> bool:
    """A sanction from a player's page must not decide an open report by another way."""
    theirs = [each for each in player.reports.filter(resolved_at=None) if actor.pk in parties_to(each)]
    for report in theirs:
        require_for(actor, report)
    return bool(theirs)


def require_for_staff(actor: Viewer, parties: Collection[int | None]) -> bool:
    """The same for a match or a tournament, which only staff decide."""
    if actor.pk in parties and _active_staff().keys() - set(parties):
        raise _someone_else()
    return actor.pk in parties


def _active_staff() -> dict[int, bool]:
    """Whether each is an owner."""
    staff = Player.objects.filter(is_staff=True, is_active=True).exclude(barred_until__gt=timezone.now())
    if site_address.public():  # There, `Viewer.moderates` asks for a second factor.
        staff = staff.filter(pk__in=Authenticator.objects.values("user"))
    return dict(staff.values_list("pk", "is_superuser"))


def _someone_else() -> Refusal:
    return Refusal("forbidden", _("You are part of this case, so someone else must decide."))
