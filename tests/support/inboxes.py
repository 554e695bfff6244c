"""A local mail server and a local push endpoint, each of which can be told to fail."""

import base64
import json
import os
from contextlib import asynccontextmanager
from email import message_from_bytes, policy

import http_ece
from aiohttp import web
from aiosmtpd.controller import Controller
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.server import free_port


class Mailbox:
    def __init__(self):
        self.messages, self.failures_left, self.port = [], 0, free_port()
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port)

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *error):
        self._controller.stop()

    def to(self, address):
        return [message for message in self.messages if message["To"] == address]

    async def handle_DATA(self, server, session, envelope):
        if self.failures_left:
            self.failures_left -= 1
            return "451 Try again later"
        self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


class PushService:
    def __init__(self):
        self.port, self.browsers = free_port(), []
        self.origin = f"http://127.0.0.1:{self.port}"

    @asynccontextmanager
    async def running(self):
        application = web.Application()
        application.router.add_post("/{browser}", self._receive)
        runner = web.AppRunner(application)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", self.port).start()
        yield self
        await runner.cleanup()

    def new_browser(self):
        self.browsers.append(PushedBrowser(f"{self.origin}/{len(self.browsers)}"))
        return self.browsers[-1]

    async def _receive(self, request):
        return await self.browsers[int(request.match_info["browser"])].receive(request)


class PushedBrowser:
    def __init__(self, endpoint):
        self._key, self._secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": point, "auth": self._secret}
        self.subscription = {
            "endpoint": endpoint,
            "keys": {
                name: base64.urlsafe_b64encode(value).decode().rstrip("=") for name, value in keys.items()
            },
        }
        self.notices, self.attempts, self.answers, self.headers, self.delay = [], 0, [], None, None

    async def receive(self, request):
        """`answers` are refusals to give first. `delay` is an event to wait for."""
        self.attempts, self.headers = self.attempts + 1, request.headers
        body = await request.read()
        if self.delay:
            await self.delay.wait()
        if self.answers:
            return self.answers.pop(0)
        self.notices.append(
            json.loads(http_ece.decrypt(body, private_key=self._key, auth_secret=self._secret))
        )
        return web.Response(status=201)
