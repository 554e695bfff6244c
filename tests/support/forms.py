"""Uses pages as a browser with no scripts would."""

from typing import NamedTuple

import aiohttp

from tests.support.client import new_name

PASSWORD = "purple otter sings"


class Page(NamedTuple):
    status: int
    path: str
    text: str
    headers: object


class Visitor:
    def __init__(self, url, **headers):
        self.http = aiohttp.ClientSession(url, cookie_jar=aiohttp.CookieJar(unsafe=True), headers=headers)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        await self.http.close()

    @property
    def cookies(self):
        return {cookie.key: cookie.value for cookie in self.http.cookie_jar}

    @property
    def cookie_header(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    async def open(self, path, method="GET", **options):
        async with self.http.request(method, path, **options) as reply:
            return Page(reply.status, reply.url.path, await reply.text(errors="replace"), reply.headers)

    async def submit(self, path, **fields):
        if "csrftoken" not in self.cookies:
            await self.open("/accounts/login/")
        return await self.open(
            path, "POST", data={"csrfmiddlewaretoken": self.cookies["csrftoken"], **fields}
        )

    async def play_now(self, name=None):
        return (await self.submit("/", name=name or new_name())).path.split("/")[2]

    async def sign_up(self, name=None, **fields):
        return await self.submit(
            "/accounts/signup/", **{"username": name or new_name(), "password1": PASSWORD, **fields}
        )

    async def log_in(self, name, password=PASSWORD):
        return await self.submit("/accounts/login/", login=name, password=password)

    async def api(self, path, body=None):
        method, headers = (
            "GET" if body is None else "POST",
            {"X-CSRFToken": self.cookies.get("csrftoken", "")},
        )
        async with self.http.request(method, f"/api/v1{path}", json=body, headers=headers) as reply:
            return await reply.json()
