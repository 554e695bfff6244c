"""Where a feature calls those above it. Each list's steps run in order, through `games.lib.hooks`."""

from games.journey import progress
from games.journey.views import match_page as journey_page
from games.lessons.actions import attendance, lessons, substitutes
from games.lessons.views import match_page as lesson_page
from games.matches import notices
from games.matches.actions import leaving, watchers
from games.moderation import daily_digest
from games.notices import push_subscriptions
from games.results import actions as results
from games.screens import actions as screens
from games.tournaments.actions import rounds
from games.tournaments.views import match_page as tournament_page

# These are given the player, in the transaction that changes their login.
AFTER_BECOMING_CURRENT = [attendance.join_the_running_lesson]

# These are given a list of players, in the transaction that logs them out.
AFTER_LOGOUT = [push_subscriptions.end_with_their_logins, attendance.free_the_names]
AFTER_LOGOUT_EVERYWHERE = [screens.unpair_all]

# These are given the ids of the group and of the adult or the child who has left it.
AFTER_LEAVING_A_GROUP = [
    results.revoke_links_of,
    attendance.leave_the_lesson,
    leaving.leave_the_groups_tables,
]

# These are given the group.
BEFORE_ARCHIVING_A_GROUP = [
    lessons.end_any,
    substitutes.revoke_all,
    rounds.end_those_of,
    leaving.close_the_groups_tables,
]

# These are given the ids of the two children.
AFTER_KEEPING_APART = [watchers.stop_watching_each_other]

# These are given the player, and may raise a Refusal.
BEFORE_OPENING_A_TABLE = [lessons.refuse_during_a_pause]

# These are given the ended table, before its result is counted. A crash repeats them, so that must be safe.
AFTER_A_MATCH = [progress.store_stars, rounds.move_on_after]

# These are given an ended table. If one says yes, a recount leaves its seats' points as they are.
KEEPS_ITS_POINTS = [rounds.has_ended_with]

# These are given the request and a dealt table, and give what their feature adds to its page.
MATCH_PAGE = [journey_page.context, lesson_page.context, tournament_page.context]

# By a notice's kind. Each is given the notice and its reader, once it is due.
NOTICE_WRITERS = {
    "turn": notices.of_a_turn,
    "reminder": notices.of_a_turn,
    "result": notices.of_a_result,
    "join_request": notices.of_a_join_request,
    "open_reports": daily_digest.write,
}
