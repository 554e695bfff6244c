"""An achievement in words, for a certificate or the end of a lesson."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.results import achievements


def praise(achievement: achievements.Achievement | None) -> str:
    if achievement is None:
        return _("For joining in.")
    count = achievement.number
    words = {
        "wins": ngettext("For winning %(count)d match.", "For winning %(count)d matches.", count),
        "quickest_slaps": ngettext(
            "For being the quickest in %(count)d slap race.",
            "For being the quickest in %(count)d slap races.",
            count,
        ),
        "slap_races": ngettext(
            "For slapping in time in %(count)d slap race.",
            "For slapping in time in %(count)d slap races.",
            count,
        ),
        "swaps": ngettext("For making %(count)d swap.", "For making %(count)d swaps.", count),
        "comeback": ngettext(
            "For never giving up, and shrinking a big hand by %(count)d card.",
            "For never giving up, and shrinking a big hand by %(count)d cards.",
            count,
        ),
        "cards": ngettext("For playing %(count)d card.", "For playing %(count)d cards.", count),
    }
    return words[achievement.kind] % {"count": count}
