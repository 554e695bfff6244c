"""A second tap makes a browser drop its first request. Django would cancel that view halfway."""

import asyncio

from games.web.asgi.messages import Application, Message, Receive, Send
from games.web.connections.scopes import Scope


def delay_disconnects(inner: Application) -> Application:
    """Django hears of a disconnect only once the view has answered, which still stops a download."""

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        has_answered = asyncio.Event()

        async def receive_late() -> Message:
            if (message := await receive())["type"] == "http.disconnect":
                await has_answered.wait()
            return message

        async def send_and_note(message: Message) -> None:
            has_answered.set()
            await send(message)

        await inner(scope, receive_late, send_and_note)

    return application
