from datetime import UTC, datetime, timedelta

from games.owner import daily_backups

START = datetime(2027, 1, 1, tzinfo=UTC)


def test_two_years_of_daily_backups_leave_a_week_a_month_and_a_year():
    kept = set()
    for day in range(730):
        kept = daily_backups.to_keep([*kept, START + timedelta(day)])

    ages = sorted((max(kept) - each).days for each in kept)
    assert ages[:7] == list(range(7))
    assert (len(ages) <= 21, 300 < ages[-1] < 366, len([age for age in ages if 7 <= age < 31]) >= 2) == (
        True,
    ) * 3


def test_many_in_one_day_push_out_no_earlier_day():
    earlier = [START + timedelta(day) for day in range(6)]
    today = [START + timedelta(400, minutes=each) for each in range(50)]

    assert daily_backups.to_keep(earlier + today) == {*earlier, *today[-3:]}
