"""Uses pages as a browser with no scripts would."""

import html
import json
import re
import secrets
from html.parser import HTMLParser
from typing import NamedTuple

import aiohttp

from tests.support.client import new_name

PASSWORD = "purple otter sings"


class Page(NamedTuple):
    status: int
    path: str
    text: str
    headers: object
    address: str  # With its query.

    @property
    def words(self):
        """Without the tags that mark names."""
        return re.sub(r"</?bdi[^>]*>", "", self.text)

    @property
    def forms(self):
        parser = _FormParser(self.address)
        parser.feed(self.text)
        return parser.forms

    def press(self, button, **typed):
        """The address and the fields that a browser sends for the button with these words."""
        for form in self.forms:
            for words, sent, action in form.buttons:
                if button in words:
                    fields = [(name, value) for name, value in form.fields if name not in typed]
                    return action or form.action, [*fields, *typed.items(), *sent]
        raise AssertionError(f"No button says {button}: {self.text.partition('<main')[2]}")


class Form(NamedTuple):
    id: str
    action: str
    fields: list
    buttons: list


class _FormParser(HTMLParser):
    """Finds the forms that are posted."""

    def __init__(self, address):
        super().__init__()
        self.forms, self._address, self._form, self._button = [], address, None, None

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        sent = [(given["name"], given.get("value") or "")] if "name" in given else []
        if tag == "form" and given.get("method") == "post":
            self._form = Form(given.get("id"), given.get("action") or self._address, [], [])
            self.forms.append(self._form)
        elif self._form and tag == "button":
            self._button = [given.get("aria-label", ""), sent, given.get("formaction")]
            self._form.buttons.append(self._button)
        elif (
            self._form
            and tag == "input"
            and (given.get("type") not in ("radio", "checkbox") or "checked" in given)
        ):
            self._form.fields.extend(sent)

    def handle_data(self, data):
        if self._button:
            self._button[0] += data

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        elif tag == "button":
            self._button = None


class Visitor:
    def __init__(self, url, connector=None, **headers):
        self.url = url
        self.http = aiohttp.ClientSession(
            url, connector=connector, cookie_jar=aiohttp.CookieJar(unsafe=True), headers=headers
        )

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
            text = await reply.text(errors="replace")
            if reply.content_type == "text/html":
                text = without_indentation(text)
            page = Page(reply.status, reply.url.path, text, reply.headers, reply.url.path_qs)
        # Such a page has one button, which only leads on.
        if re.search("<form[^>]*data-press-at-once", text) and options.get("allow_redirects", True):
            return await self.send(page.press("Yes, I am"))
        return page

    async def send(self, pressed):
        address, fields = pressed
        return await self.open(address, "POST", data=fields)

    async def send_unanswered(self, pressed):
        """The server gets the form, and this browser never gets its answer."""
        address, fields = pressed
        async with Visitor(self.url, Cookie=self.cookie_header) as lost:
            return await lost.open(address, "POST", data=fields, allow_redirects=False)

    async def submit(self, path, **fields):
        if "csrftoken" not in self.cookies:
            await self.open("/accounts/login/")
        return await self.open(path, "POST", data=self.hidden_fields() | fields)

    def hidden_fields(self):
        return {"csrfmiddlewaretoken": self.cookies["csrftoken"], "form_key": secrets.token_hex(32)}

    async def play_now(self, name=None):
        return (await self.submit("/", name=name or new_name())).path.split("/")[2]

    async def with_friends(self):
        """A waiting room of their own, which lists the other tables while they sit alone."""
        return await self.submit("/new/", name=new_name())

    async def find_players(self):
        return await self.submit(f"{(await self.with_friends()).path}find/")

    async def sign_up(self, name=None, **fields):
        return await self.submit(
            "/accounts/signup/", **{"username": name or new_name(), "password1": PASSWORD, **fields}
        )

    async def sign_up_form_of_guest(self):
        """Answers "Are you Mia?" with yes."""
        return await self.follow(await self.open("/accounts/signup/"), "Yes, I am")

    async def sign_up_as_guest(self):
        return await self.send((await self.sign_up_form_of_guest()).press("Sign up", password1=PASSWORD))

    async def follow(self, page, words):
        """Opens the first link with these words."""
        links = re.findall(r'<a [^>]*href="([^"]*)"[^>]*>(.*?)</a>', page.text, re.DOTALL)
        address = next(html.unescape(address) for address, inside in links if words in inside)
        return await self.open(page.path + address if address.startswith("?") else address)

    async def log_in(self, name, password=PASSWORD):
        return await self.submit("/accounts/login/", login=name, password=password)

    async def api(self, path, body=None):
        method, headers = (
            "GET" if body is None else "POST",
            {"X-CSRFToken": self.cookies.get("csrftoken", "")},
        )
        async with self.http.request(method, f"/api/v1{path}", json=body, headers=headers) as reply:
            return await reply.json()


def page_data(page, name):
    found = re.search(rf'<script id="{name}" type="application/json">(.*?)</script>', page.text)
    return found and json.loads(found[1])


def without_indentation(text):
    """So that a test's patterns do not depend on where the formatter breaks a template's lines."""
    return re.sub(r"\n\s+", " ", re.sub(r"(?<=>)\s*\n\s*|\s*\n\s*(?=<)", "", text))
