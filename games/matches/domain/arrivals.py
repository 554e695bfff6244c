"""A table that an organiser deals waits for its players, who are still on other pages."""

from datetime import timedelta

from games.matches.domain.table import Moment, Table

LONGEST_WAIT = timedelta(seconds=20)
SCRIPTS_START_WITHIN = timedelta(seconds=3)  # Until they have, a player's slap cannot be timed.


def expect(table: Table, moment: Moment) -> Table:
    return table.replace(not_arrived=tuple(table.people), begins_at=moment.now + LONGEST_WAIT)


def note(table: Table, moment: Moment) -> Table:
    """Brings the beginning forward once everyone has come."""
    if not moment.present.isdisjoint(table.not_arrived):
        table = table.replace(
            not_arrived=tuple(each for each in table.not_arrived if each not in moment.present)
        )
    if table.begins_at is None or any(each in table.not_arrived for each in table.people):
        return table
    if moment.able_to_slap.issuperset(table.people):
        return begin(table, moment)
    latest = moment.now + SCRIPTS_START_WITHIN
    return table.replace(begins_at=latest) if latest < table.begins_at else table


def begin(table: Table, moment: Moment) -> Table:
    return table.replace(begins_at=None, waiting_since=moment.now)


def has_nobody_come(table: Table) -> bool:
    return all(each in table.not_arrived for each in table.people)
