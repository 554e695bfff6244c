"""Who may use each route, and what its answer may name. A route with no line here fails the test.

The match is a private one, which `seated` hosts and `child` sits at. `manager` looks after the group of
both and its tournament, `stranger` has an account and nothing to do with them, and `moderator` is staff.

Four have changed sides. `adopted` was a guest in a match with `stranger`, and is now a child of the group.
`former` was an adult of the group, in a match with `child`. `beside` is a guest at a tablet that another
child of the group is on. `screen` is a television that `child` has paired with that running match.
"""

import re
import sys
from itertools import product

import pytest
from django.urls import URLResolver, get_resolver
from ninja import Router

from tests.support.planted import OWN_CARD, World

ADULTS = "stranger former seated manager moderator"
PLAYERS = f"guest beside adopted child {ADULTS}"
EVERYONE = f"anonymous screen {PLAYERS}"
WATCHERS = "seated child manager moderator"
MEMBERS = f"adopted {WATCHERS}"
SEATED, HOST, MANAGER, NOBODY = "seated child", "seated", "manager", ""
STAFF_ONLY = ("admin/", "accounts/2fa/")
ACTION = {"id": "a", "version": 99, "action": {"type": "draw"}}

PAGES = {
    **dict.fromkeys(["", "new/", "join/", "rules/", "learn/", "practice/", "offline/", "healthz"], EVERYONE),
    **dict.fromkeys(
        ["worker.js", "manifest.webmanifest", "favicon.ico", "language/", "lesson/"],
        EVERYONE,
    ),
    **dict.fromkeys(["matches/", "notices/", "me/", "me/devices/", "me/people/", "me/data/"], PLAYERS),
    **dict.fromkeys(["me/tokens/", "me/recovery/", "groups/", "groups/join/<slug:token>/"], ADULTS),
    "me/delete/": f"guest beside {ADULTS}",
    "players/<name>/": MEMBERS,  # The child's.
    "players/<name>/matches/": MEMBERS,
    "matches/<slug:match_id>/replay/": WATCHERS,
    "matches/<slug:match_id>/clock/": WATCHERS,
    "leaderboard/": EVERYONE,
    "privacy/": EVERYONE,
    "standing/": PLAYERS,
    "inbox/": PLAYERS,
    "help/<slug:key>/": NOBODY,  # There is none by this key.
    "shared/<slug:token>/": NOBODY,
    "api/v1/docs": EVERYONE,
    "me/move/": "guest beside",
    **dict.fromkeys(["who/", "tv/", "lesson/another/"], EVERYONE),
    "tv/pair/": PLAYERS,
    "owner/": "moderator",  # This one is an administrator too.
    "owner/far-away/": "moderator",
    "hand-back/<int:player_id>/": NOBODY,
    "family/<uuid:key>/": NOBODY,
    "setup/<slug:token>/": "moderator",
    **dict.fromkeys(["journey/", "journey/prizes/", "journey/stops/<slug:key>/"], EVERYONE),
    **dict.fromkeys(["puzzles/", "puzzles/<slug:puzzle_id>/"], EVERYONE),
    "groups/<int:group_id>/puzzles/": MANAGER,
    "groups/<int:group_id>/puzzles/<slug:puzzle_id>/": MANAGER,
    "who/<int:player_id>/": NOBODY,
    "me/group/": "guest beside child adopted",
    "join/<code>/": EVERYONE,  # Outsiders may ask to join.
    "join/<code>/watch/": MEMBERS,
    "lobby/<slug:match_id>/": SEATED,
    "matches/<slug:match_id>/": WATCHERS,
    "groups/<int:group_id>/": MANAGER,
    "groups/<int:group_id>/children/": MANAGER,
    "groups/<int:group_id>/children/<int:child_id>/": MANAGER,
    "groups/<int:group_id>/children/<int:child_id>/data/": MANAGER,
    "groups/<int:group_id>/children/<int:child_id>/delete/": MANAGER,
    "groups/<int:group_id>/lesson/": MANAGER,
    "groups/<int:group_id>/apart/": MANAGER,
    "groups/<int:group_id>/lessons/": MANAGER,
    "groups/<int:group_id>/lessons/<int:lesson_id>/": MANAGER,
    "tournaments/": PLAYERS,
    "tournaments/new/": ADULTS,
    **{f"tournaments/<slug:key>/{page}": MEMBERS for page in ("", "certificates/", "hand-over/")},
    **{f"tournaments/<slug:key>/{page}/": MANAGER for page in ("board", "tables", "spreadsheet")},
    "groups/<int:group_id>/cards/": MANAGER,
    "groups/<int:group_id>/guest/": MANAGER,
    "groups/<int:group_id>/children/<int:child_id>/report/": MANAGER,
    **{
        f"groups/<int:group_id>/{page}/": MANAGER
        for page in ("settings", "new-year", "delete", "data", "needs", "term", "substitutes")
    },
    "substitute/<slug:token>/": NOBODY,
    # These are open to whoever has the secret in them, and here nobody does.
    **dict.fromkeys(
        ["move/<slug:token>/", "class/<slug:code>/", "notices/stop/<token>/", "updates/"], NOBODY
    ),
    **dict.fromkeys(
        ["accounts/login/", "accounts/logout/", "accounts/signup/", "accounts/recover/"], EVERYONE
    ),
    **dict.fromkeys(
        ["accounts/inactive/", "accounts/confirm-email/", "accounts/password/reset/done/"], EVERYONE
    ),
    **dict.fromkeys(
        ["accounts/password/reset/key/done/", "accounts/^confirm-email/(?P<key>[-:\\w]+)/$"], EVERYONE
    ),
    "accounts/^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$": EVERYONE,
    **dict.fromkeys(["accounts/password/change/", "accounts/password/set/"], ADULTS),
    "accounts/reauthenticate/": f"child adopted {ADULTS}",
    "accounts/email/": ADULTS,
    "accounts/password/reset/": EVERYONE,
    "api/v1/openapi.json": EVERYONE,
    "api/v1/": NOBODY,
    "^api/": NOBODY,
}
MATCH, GROUP = "matches/<slug:match_id>/", "groups/<int:group_id>/"
FORMS = {
    **{
        f"{MATCH}{name}/": (HOST, {"seat": 0, "ms": 0, "level": "easy"})
        for name in (
            "bot",
            "remove",
            "third",
            "find",
            "code",
            "forward",
            "head-start",
            "pace",
            "pause",
            "start",
        )
    },
    f"{MATCH}options/": (HOST, {"seats": 9}),
    f"{MATCH}act/": (SEATED, {"id": "a", "version": 99, "action": '{"type": "draw"}'}),
    f"{MATCH}cover/": (SEATED, {"seat": 0}),
    f"{MATCH}invite/": (NOBODY, {"player": 0}),
    f"{MATCH}share/": (HOST, {}),
    "owner/invitations/make/": ("moderator", {}),
    "owner/invitations/withdraw/": ("moderator", {"invitation": 0}),
    "owner/wifi/": ("moderator", {"wifi": "off"}),
    "owner/far-away/close/": ("moderator", {}),
    "secret/forget/": (EVERYONE, {}),
    "report/": (PLAYERS, {}),
    **{f"groups/requests/{name}/": (PLAYERS, {"request": 0}) for name in ("let-in", "turn-away", "later")},
    **{f"who/{name}/": (NOBODY, {"player": 0}) for name in ("switch", "take-off", "bring-back")},
    "me/tokens/revoke/": (PLAYERS, {"token": 0}),
    **{f"me/people/{name}/": (PLAYERS, {"player": 0}) for name in ("block", "unblock")},
    "groups/leave/": (NOBODY, {"group": 0}),
    **{
        f"{GROUP}{name}/": (MANAGER, {"role": "adult", "link": 0, "player": 0, "pair": 0})
        for name in (
            "links/make",
            "table/renew",
            "links/revoke",
            "adults/remove",
            "apart/lift",
            "puzzles/stop",
            "substitutes/revoke",
        )
    },
    "inbox/reports/resolve/": (PLAYERS, {"report": 0}),
    "inbox/news/read/": (PLAYERS, {"up_to": 0}),
    **{f"inbox/{name}/": (NOBODY, {"sanction": 0}) for name in ("sanctions/lift", "appeals/turn-down")},
    f"{GROUP}children/<int:child_id>/sanction/": (MANAGER, {}),
    **{
        f"{GROUP}lesson/{name}/": (MANAGER, {})
        for name in [
            "deal",
            "seat",
            "options",
            "pause",
            "resume",
            "end-time",
            "finish",
            "let-in",
            "turn-away",
            "release",
            "learn",
            "own-screen",
            "begin",
            "end",
        ]
    },
    "lesson/come-in/": (EVERYONE, {}),
    "tournaments/<slug:key>/join/": (f"adopted {SEATED} {MANAGER}", {}),
    "tournaments/<slug:key>/withdraw/": (MEMBERS, {}),
    **{
        f"tournaments/<slug:key>/board/{name}/": (MANAGER, {})
        for name in [
            "deal",
            "pause",
            "resume",
            "end-time",
            "finish",
            "remove",
            "readmit",
            "end",
            "begin",
            "own-screen",
        ]
    },
    **{f"journey/prizes/{name}/": (EVERYONE, {}) for name in ("wear", "take-off")},
    **dict.fromkeys(["notices/push/stop/", "standing/read/", "tv/unpair/"], (PLAYERS, {})),
    "owner/test-mail/": (NOBODY, {}),  # This site has no mail.
    "owner/test-push/": ("moderator", {}),
    f"{MATCH}share/revoke/": (f"{SEATED} manager", {}),
    "together/<slug:match_id>/seat/": (NOBODY, {"player": 0}),
    "together/<slug:match_id>/add/": (SEATED, {}),
    "together/<slug:match_id>/rematch/": (SEATED, {}),
    "together/<slug:match_id>/leave/": (WATCHERS, {}),
    f"{MATCH}rematch/": (SEATED, {}),
    f"{MATCH}resume/": (WATCHERS, {}),
    f"{MATCH}leave/": (WATCHERS, {}),
    **{f"{GROUP}children/<int:child_id>/{name}/": (MANAGER, {}) for name in ("here", "card", "move")},
    f"{GROUP}cards/": (MANAGER, {}),
    # These come last, since nothing else can be done in an archived group.
    f"{GROUP}archive/": (MANAGER, {}),
    f"{GROUP}bring-back/": (MANAGER, {}),
}
CALLS = {
    "POST /guests": (EVERYONE, {"name": "x"}),
    "GET /device/players": (EVERYONE, None),
    "POST /device/players": (EVERYONE, {"name": "x"}),
    "POST /screens": (EVERYONE, {}),
    "POST /screens/pair": (PLAYERS, {}),
    "POST /tournaments": (ADULTS, {"rounds": 1}),
    "POST /tournaments/join": (NOBODY, {"code": "AAAAAA"}),
    "GET /tournaments/{id}": (MEMBERS, None),
    "POST /tournaments/{id}/rounds": (MANAGER, {"round": 1}),
    "POST /tournaments/{id}/withdraw": (MEMBERS, {}),
    "GET /puzzles": (EVERYONE, None),
    **{f"POST /puzzles/{{id}}/{name}": (EVERYONE, {"actions": []}) for name in ("moves", "hint")},
    "POST /puzzles/{id}/solution": (PLAYERS, {"actions": []}),
    "POST /puzzles/{id}/show": (NOBODY, {"actions": [], "group": 0}),
    "GET /me": (PLAYERS, None),
    "GET /export": (PLAYERS, None),
    "GET /leaderboard": (PLAYERS, None),
    "GET /players/{name}": (MEMBERS, None),
    "GET /players/{name}/matches": (MEMBERS, None),
    "POST /reports": (PLAYERS, {}),
    "GET /turns": (PLAYERS, None),
    "GET /matches": (PLAYERS, None),
    "POST /matches": (PLAYERS, {}),
    "POST /me/switches": (PLAYERS, {}),
    "POST /push": (PLAYERS, {}),
    "POST /push/replacement": (EVERYONE, {}),
    "POST /join": ("seated child manager adopted", {"code": "CODE"}),
    "POST /watch": (f"{WATCHERS} adopted", {"code": "CODE"}),
    "GET /matches/{id}": (WATCHERS, None),
    "GET /matches/{id}/record": (WATCHERS, None),
    **{f"POST /matches/{{id}}/{name}": (WATCHERS, {}) for name in ("resume", "leave")},
    **{f"POST /matches/{{id}}/{name}": (HOST, {}) for name in ("start", "bots", "options", "code", "pause")},
    **{
        f"POST /matches/{{id}}/{name}": (SEATED, {})
        for name in ("rematch", "hint", "bank", "seats/{n}/cover")
    },
    "POST /matches/{id}/choosing": (SEATED, {"open": False}),
    "POST /matches/{id}/order": (HOST, {"order": []}),
    "POST /matches/{id}/speed": (HOST, {"bot_delay_ms": 0}),
    "POST /matches/{id}/pace": (HOST, {"pace": "live"}),
    "POST /matches/{id}/seats/{n}": (HOST, {"head_start_ms": 0}),
    "DELETE /matches/{id}/seats/{n}": (HOST, None),
    "POST /matches/{id}/seen": (WATCHERS, {"version": 0}),
    "POST /matches/{id}/actions": (SEATED, ACTION),
    "POST /matches/{id}/phrases": (SEATED, {"phrase": "nice"}),
    "POST /matches/{id}/bank/{try}": (NOBODY, {"ms": 1}),
}


def routes(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        route = prefix + str(entry.pattern)
        yield from routes(entry, route) if isinstance(entry, URLResolver) else [route]


def calls():
    modules = [module for name, module in sys.modules.items() if re.match(r"games\.\w+\.api", name)]
    for router in {each for module in modules for each in vars(module).values() if isinstance(each, Router)}:
        for path, view in router.path_operations.items():
            yield from (f"{method} {path}" for each in view.operations for method in each.methods)


def test_every_route_has_an_expectation():
    pages = {route for route in routes() if not route.startswith(STAFF_ONLY)}
    in_the_api = {"api/v1" + re.sub(r"\{(\w+)\}", r"<\1>", call.split()[1]) for call in CALLS}

    assert set(calls()) == set(CALLS)
    assert pages == {*PAGES, *FORMS, *in_the_api}


def address_of(route, values):
    path = re.sub(r"\(\?P<\w+>.*?\)|\(\.\*\)", "x", route).replace("^", "").replace("$", "")
    return "/" + re.sub(r"[<{](?:\w+:)?(\w+)[>}]", lambda found: str(values.get(found[1], 1)), path)


@pytest.fixture
async def world(new_visitor, administrator, rigging):
    return await World.planted(new_visitor, administrator, rigging)


async def who_may(world, method, route, **sent):
    people = world.people
    match = {"id": "", "code": ""}
    if re.search(r"match_id>|code>|matches/\{id\}", route) or sent.get("json") == {"code": "CODE"}:
        match = await people["seated"].api("/matches", {"seats": 9})  # A new one, since a route may end it.
        await people["child"].api("/join", {"code": match["code"]})
    if sent.get("json") == {"code": "CODE"}:
        sent["json"] = {"code": match["code"]}
    path = address_of(route, world.values_for(route, match["id"]) | {"code": match["code"]})
    allowed = set()
    for kind in people:
        page = await world.ask(kind, method, path, **sent)
        is_sent_away = re.match(
            r"/(accounts/(login|signup)/|admin/(login/|$))", page.headers.get("Location", "")
        )
        if page.status not in (401, 403, 404) and not is_sent_away:
            allowed.add(kind)
    return allowed


@pytest.mark.slow
async def test_each_kind_of_visitor_gets_what_is_stated(world):
    expected = [("GET", route, who, {}) for route, who in PAGES.items()]
    expected += [
        (call.split()[0], "api/v1" + call.split()[1], who, {"json": body})
        for call, (who, body) in CALLS.items()
    ]
    expected += [("POST", route, who, {"data": form}) for route, (who, form) in FORMS.items()]

    found = {
        (method, route): await who_may(world, method, route, **sent) for method, route, _, sent in expected
    }

    assert {
        key: found[key]
        for method, route, who, _ in expected
        if found[key := (method, route)] != set(who.split())
    } == {}
    assert world.leaks == []


@pytest.mark.slow
async def test_no_answer_about_a_running_match_holds_a_name_or_a_card_that_its_reader_may_not_know(
    world, http
):
    reading = [*PAGES, *(f"api/v1{call[4:]}" for call in CALLS if call.startswith("GET"))]
    for match, kind in product(world.running, world.people):
        for route in reading:
            if re.search(r"match_id|matches/\{id", route):
                await world.ask(kind, "GET", address_of(route, world.values_for(route, match)) + "?after=0")
        await world.listen(kind, match, http)

    assert world.leaks == []
    assert world.seen.issuperset(product(["child"], [OWN_CARD, world.names["child"]]))
    assert ("screen", world.names["child"]) in world.seen


@pytest.mark.slow
async def test_the_admin_lets_in_nobody_but_staff(world):
    for route in {route for route in routes() if route.startswith(STAFF_ONLY)}:
        assert await who_may(world, "GET", route) <= {"moderator"}, route
