import asyncio

from django.utils import translation

from games.matches.move_sentences import seconds
from tests.support.client import eventually


def test_half_a_hundredth_rounds_up_as_at_the_table():
    assert [seconds(ms) for ms in (1335, 1005, 1334)] == ["1.34 s", "1.01 s", "1.33 s"]
    with translation.override("es"):
        assert seconds(410) == "0,41 s"


async def win_against(visitor, friend, rigging):
    room = await visitor.with_friends()
    match = room.path.split("/")[2]
    await friend.post("/join", {"code": (await visitor.api(f"/matches/{match}"))["code"]})
    await visitor.api(f"/matches/{match}/bots", {})
    await rigging.deal(match, "red", ["red", "green green", "blue blue"])
    await visitor.api(f"/matches/{match}?after=1")
    await visitor.api(
        f"/matches/{match}/actions", {"id": "a", "version": 0, "action": {"type": "play", "card": "red"}}
    )
    return await visitor.open(room.path)


async def test_a_result_has_the_last_move_an_award_for_each_and_a_badge_only_when_it_is_new(
    visitor, anyone, rigging
):
    friend = await anyone.guest()

    first = await win_against(visitor, friend, rigging)
    await eventually(
        lambda: asyncio.to_thread(
            rigging.sql, "SELECT 1 FROM results_outcome WHERE player_id = %s", friend.id
        )
    )
    second = await win_against(visitor, friend, rigging)

    assert "played Red." in first.words
    assert first.text.count('class="award"') == 3
    assert ["New badge: Winner" in page.text for page in (first, second)] == [True, False]


async def test_a_friend_is_offered_a_seat_and_history_finds_parts_of_names_and_bots(visitor, anyone, rigging):
    friend = await anyone.guest()
    played = (await win_against(visitor, friend, rigging)).path
    bot = (await visitor.api(played.rstrip("/")))["seats"][2]["name"]

    room = await visitor.send((await visitor.with_friends()).press(friend.name))

    assert rigging.sql(
        "SELECT recipient_id FROM matches_invitation WHERE match_id = %s", room.path.split("/")[2]
    ) == [(friend.id,)]
    for typed, is_found in {friend.name[5:11].upper(): True, bot: True, "bot": True, "nobody": False}.items():
        page = await visitor.open("/matches/", params={"opponent": typed})
        assert (played in page.text, "Today" in page.text) == (is_found, is_found), typed
