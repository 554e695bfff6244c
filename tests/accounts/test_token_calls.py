"""A call with a token is answered as one with a cookie is."""

import pytest

FOR_SESSIONS = ("Date", "Content-Length", "Set-Cookie", "Vary")
RANDOM = ("X-Noise",)


async def by_cookie(visitor, method, path, headers):
    headers = headers | {"X-CSRFToken": visitor.cookies["csrftoken"]}
    return await visitor.open(f"/api/v1{path}", method, headers=headers)


def without_sessions(headers):
    return {name: value for name, value in headers.items() if name not in FOR_SESSIONS + RANDOM}


@pytest.mark.parametrize("language", ["en", "hy"])
@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/matches/{}", 200),
        ("POST", "/matches/{}/start", 409),
        ("PUT", "/matches/{}", 405),
        ("GET", "/matches/{}/nothing", 404),
        ("POST", "/join", 400),
    ],
)
async def test_a_token_gets_the_same_headers_as_a_cookie(anyone, visitor, language, method, path, status):
    programs_match, (program,) = await anyone.table(1, bots=["easy"])
    visitors_match, asked = await visitor.play_now(), {"Accept-Language": language}

    answer = await program.ask(method, path.format(programs_match), headers=asked)
    page = await by_cookie(visitor, method, path.format(visitors_match), asked)

    assert answer.status == page.status == status
    assert without_sessions(answer.headers) == without_sessions(page.headers)
    assert answer.headers["Content-Language"] == language


async def test_a_call_by_another_hosts_name_is_refused(anyone):
    host = await anyone.guest()

    headers = host.headers | {"Host": "example.org"}
    async with anyone.http.post(f"{anyone.url}/api/v1/matches", headers=headers) as reply:
        assert reply.status == 400
    assert (await host.get("/matches"))["items"] == []


async def test_a_bad_token_is_not_saved_by_a_good_cookie(visitor):
    match = await visitor.play_now()

    page = await visitor.open(f"/api/v1/matches/{match}", headers={"Authorization": "Bearer nonsense"})

    assert page.status == 401


@pytest.mark.parametrize("path", ["/matches/nothingthere", "/players/Nobody There"])
async def test_a_refusal_is_in_the_language_that_the_tokens_player_chose(anyone, rigging, path):
    program = await anyone.guest()
    in_armenian = await program.ask("GET", path, headers={"Accept-Language": "hy"})
    rigging.sql("UPDATE accounts_player SET language = 'hy' WHERE id = %s", program.id)

    assert (await program.ask("GET", path)).body == in_armenian.body
