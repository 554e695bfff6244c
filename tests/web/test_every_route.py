"""Who may use each route. A route with no line here fails the test.

The match is a private one, which `seated` hosts and `child` sits at. `manager` looks after the group of
both and its tournament, `stranger` has an account and nothing to do with them,
and `moderator` is staff.
"""

import re

import pytest
from django.urls import URLResolver, get_resolver

from games.web.api.urls import api
from tests.support.client import new_name
from tests.support.school import School

EVERYONE = "anonymous guest stranger seated child manager moderator"
PLAYERS = "guest stranger seated child manager moderator"
ADULTS = "stranger seated manager moderator"
WATCHERS = "seated child manager moderator"
SEATED, HOST, MANAGER, NOBODY = "seated child", "seated", "manager", ""
STAFF_ONLY = ("admin/", "accounts/2fa/")
ACTION = {"id": "a", "version": 99, "action": {"type": "draw"}}

PAGES = {
    **dict.fromkeys(
        ["", "new/", "join/", "lobby/", "rules/", "learn/", "practice/", "offline/", "healthz"], EVERYONE
    ),
    **dict.fromkeys(
        ["worker.js", "manifest.webmanifest", "favicon.ico", "language/", "lesson/", "lesson/place/"],
        EVERYONE,
    ),
    **dict.fromkeys(["matches/", "notices/", "me/", "me/devices/", "me/people/", "me/data/"], PLAYERS),
    **dict.fromkeys(["me/tokens/", "me/recovery/", "groups/", "groups/join/<slug:token>/"], ADULTS),
    "me/delete/": f"guest {ADULTS}",
    "players/<name>/": "seated child manager moderator",  # The child's.
    "players/<name>/matches/": "seated child manager moderator",
    "matches/<slug:match_id>/replay/": WATCHERS,
    "matches/<slug:match_id>/clock/": WATCHERS,
    "leaderboard/": EVERYONE,
    "privacy/": EVERYONE,
    "standing/": PLAYERS,
    "shared/<slug:token>/": NOBODY,
    "api/v1/docs": EVERYONE,
    "me/move/": "guest",
    **dict.fromkeys(["who/", "together/", "tv/", "lesson/another/"], EVERYONE),
    "tv/pair/": PLAYERS,
    "owner/": "moderator",  # This one is an administrator too.
    "setup/<slug:token>/": "moderator",
    **dict.fromkeys(["journey/", "journey/prizes/", "journey/stops/<slug:key>/"], EVERYONE),
    **dict.fromkeys(["puzzles/", "puzzles/<slug:puzzle_id>/"], EVERYONE),
    "groups/<int:group_id>/puzzles/": MANAGER,
    "groups/<int:group_id>/puzzles/<slug:puzzle_id>/": MANAGER,
    "who/<int:player_id>/": NOBODY,
    "me/group/": "guest child",
    "join/<code>/": EVERYONE,  # Outsiders may ask to join.
    "lobby/<slug:match_id>/": "seated child manager",
    "matches/<slug:match_id>/": WATCHERS,
    "groups/<int:group_id>/": MANAGER,
    "groups/<int:group_id>/children/": MANAGER,
    "groups/<int:group_id>/children/<int:child_id>/": MANAGER,
    "groups/<int:group_id>/lesson/": MANAGER,
    "groups/<int:group_id>/apart/": MANAGER,
    "groups/<int:group_id>/lessons/": MANAGER,
    "groups/<int:group_id>/lessons/<int:lesson_id>/": MANAGER,
    "tournaments/": PLAYERS,
    "tournaments/new/": ADULTS,
    **{f"tournaments/<slug:key>/{page}": WATCHERS for page in ("", "certificates/", "hand-over/")},
    **{f"tournaments/<slug:key>/{page}/": MANAGER for page in ("board", "tables", "spreadsheet")},
    "groups/<int:group_id>/cards/": MANAGER,
    "groups/<int:group_id>/guest/": MANAGER,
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
    "accounts/reauthenticate/": "stranger seated child manager moderator",
    "accounts/email/": NOBODY,  # This site has no mail.
    "accounts/password/reset/": EVERYONE,
    "api/v1/openapi.json": EVERYONE,
    "api/v1/": NOBODY,
    "^api/": NOBODY,
}
MATCH = "matches/<slug:match_id>/"
FORMS = {
    **{
        f"{MATCH}{name}/": (HOST, {"seat": 0, "ms": 0, "level": "easy"})
        for name in ("bot", "remove", "third", "code", "forward", "head-start", "pace", "pause", "start")
    },
    f"{MATCH}options/": (HOST, {"seats": 9, "pace": "live", "turn_seconds": 0, "turn_hours": 0}),
    f"{MATCH}act/": (SEATED, {"id": "a", "version": 99, "action": '{"type": "draw"}'}),
    f"{MATCH}cover/": (SEATED, {"seat": 0}),
    f"{MATCH}invite/": (NOBODY, {"player": 0}),
    f"{MATCH}share/": (HOST, {}),
    "report/": (PLAYERS, {}),
    "groups/requests/": (PLAYERS, {}),
    "together/<slug:match_id>/seat/": (NOBODY, {"player": 0}),
    "together/<slug:match_id>/rematch/": (SEATED, {}),
    "together/<slug:match_id>/leave/": (WATCHERS, {}),
    f"{MATCH}rematch/": (SEATED, {}),
    f"{MATCH}resume/": (WATCHERS, {}),
    f"{MATCH}leave/": (WATCHERS, {}),
    "groups/<int:group_id>/cards/": (MANAGER, {}),
}
CALLS = {
    "POST /guests": (EVERYONE, {"name": "x"}),
    "GET /device/players": (EVERYONE, None),
    "POST /device/players": (EVERYONE, {"name": "x"}),
    "POST /screens": (EVERYONE, {}),
    "POST /screens/pair": (PLAYERS, {}),
    "POST /tournaments": (ADULTS, {"rounds": 1}),
    "POST /tournaments/join": (NOBODY, {"code": "AAAAAA"}),
    "GET /tournaments/{id}": ("manager moderator", None),
    "POST /tournaments/{id}/rounds": (MANAGER, {"round": 1}),
    "POST /tournaments/{id}/withdraw": (WATCHERS, {}),
    "GET /puzzles": (EVERYONE, None),
    **{f"POST /puzzles/{{id}}/{name}": (EVERYONE, {"actions": []}) for name in ("moves", "hint")},
    "POST /puzzles/{id}/solution": (PLAYERS, {"actions": []}),
    "POST /puzzles/{id}/show": (NOBODY, {"actions": [], "group": 0}),
    "GET /me": (PLAYERS, None),
    "GET /export": (PLAYERS, None),
    "GET /leaderboard": (PLAYERS, None),
    "GET /players/{name}": (WATCHERS, None),
    "GET /players/{name}/matches": (WATCHERS, None),
    "POST /reports": (PLAYERS, {}),
    "GET /turns": (PLAYERS, None),
    "GET /matches": (PLAYERS, None),
    "POST /matches": (PLAYERS, {}),
    "POST /me/switches": (PLAYERS, {}),
    "POST /push": (PLAYERS, {}),
    "POST /push/replacement": (EVERYONE, {}),
    "POST /join": ("seated child manager", {"code": "CODE"}),
    "GET /matches/{id}": (WATCHERS, None),
    "GET /matches/{id}/record": (WATCHERS, None),
    **{f"POST /matches/{{id}}/{name}": (WATCHERS, {}) for name in ("resume", "leave")},
    **{f"POST /matches/{{id}}/{name}": (HOST, {}) for name in ("start", "bots", "options", "code", "pause")},
    **{
        f"POST /matches/{{id}}/{name}": (SEATED, {})
        for name in ("rematch", "hint", "bank", "seats/{n}/cover")
    },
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
    for _, router in api._routers:
        for path, view in router.path_operations.items():
            yield from (f"{method} {path}" for operation in view.operations for method in operation.methods)


def test_every_route_has_an_expectation():
    in_the_api = {"api/v1" + re.sub(r"\{(\w+)\}", r"<\1>", call.split()[1]) for call in CALLS}

    assert set(calls()) == set(CALLS)
    assert {route for route in routes() if not route.startswith(STAFF_ONLY)} == {*PAGES, *FORMS, *in_the_api}


@pytest.fixture
async def world(new_visitor, administrator):
    school = await School.founded(new_visitor, 1)
    people = {kind: await new_visitor() for kind in ("anonymous", "guest", "stranger", "moderator")}
    await people["anonymous"].open("/accounts/login/")
    await people["guest"].submit("/new/", name=new_name(), seats=2, pace="live", turn_seconds=0, turn_hours=0)
    await people["stranger"].sign_up()
    await people["moderator"].log_in(administrator)
    people |= {"manager": school.teacher, "child": await school.child(), "seated": await school.adult()}
    child, link = (await people["child"].api("/me"))["id"], (await school.link("adult")).split("/")[3]
    tournament = (await school.teacher.api("/tournaments", {"rounds": 1, "group": school.id}))["id"]
    await school.begin_lesson()
    lesson = (await school.lesson(end="")).path.split("/")[4]

    async def who_may(method, route, **sent):
        match = await people["seated"].api("/matches", {"seats": 9})
        await people["child"].api("/join", {"code": match["code"]})
        values = {
            "id": tournament if "tournaments" in route else "p001" if "puzzles" in route else match["id"],
            "key": "swap" if "journey" in route else tournament,
            "puzzle_id": "p001",
            "lesson_id": lesson,
            "match_id": match["id"],
            "code": match["code"],
            "n": 0,
            "name": next(iter(school.passwords)),
            "group_id": school.id,
            "child_id": child,
            "token": link,
        }
        path = re.sub(r"\(\?P<\w+>.*?\)|\(\.\*\)", "x", route).replace("^", "").replace("$", "")
        path = re.sub(
            r"[<{](?:\w+:)?(\w+)[>}]",
            lambda found: str(values.get(found[1], 0 if found[1] == "player_id" else 1)),
            path,
        )
        if sent.get("json") == {"code": "CODE"}:
            sent["json"] = {"code": match["code"]}
        allowed = set()
        for kind, visitor in people.items():
            headers = {"X-CSRFToken": visitor.cookies["csrftoken"]}
            page = await visitor.open(f"/{path}", method, headers=headers, allow_redirects=False, **sent)
            assert page.status < 500, (route, kind)
            is_sent_away = re.match(
                r"/(accounts/(login|signup)/|admin/(login/|$))", page.headers.get("Location", "")
            )
            if page.status not in (401, 403, 404) and not is_sent_away:
                allowed.add(kind)
        return allowed

    return who_may


@pytest.mark.slow
async def test_each_kind_of_visitor_gets_what_is_stated(world):
    expected = [("GET", route, who, {}) for route, who in PAGES.items()]
    expected += [
        (call.split()[0], "api/v1" + call.split()[1], who, {"json": body})
        for call, (who, body) in CALLS.items()
    ]
    expected += [("POST", route, who, {"data": form}) for route, (who, form) in FORMS.items()]

    found = {(method, route): await world(method, route, **sent) for method, route, _, sent in expected}

    assert {
        key: found[key]
        for method, route, who, _ in expected
        if found[key := (method, route)] != set(who.split())
    } == {}


@pytest.mark.slow
async def test_the_admin_lets_in_nobody_but_staff(world):
    for route in {route for route in routes() if route.startswith(STAFF_ONLY)}:
        assert await world("GET", route) <= {"moderator"}, route
