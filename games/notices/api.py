from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from games.lib.validation import StrictSchema
from games.notices import push_subscriptions
from games.web.api.auth import ApiRequest
from games.web.api.responses import Nothing, documented, json_response

router = Router(tags=["notices"])


class PushKeys(TypedDict):
    p256dh: Annotated[str, Field(max_length=100)]
    auth: Annotated[str, Field(max_length=100)]


class PushSubscription(StrictSchema):
    endpoint: str = Field(max_length=2000)
    keys: PushKeys


class PushReplacement(PushSubscription):
    old: PushSubscription


@router.post("/push", response=documented(Nothing), include_in_schema=False)
def subscribe(request: ApiRequest, body: PushSubscription) -> HttpResponse:
    keys = {"p256dh": body.keys["p256dh"], "auth": body.keys["auth"]}
    push_subscriptions.subscribe(request.auth, body.endpoint, keys)
    return json_response({})


@router.post("/push/replacement", auth=None, response=documented(Nothing), include_in_schema=False)
def replace_subscription(request: HttpRequest, body: PushReplacement) -> HttpResponse:
    """The service worker calls it, with no page open and so with no CSRF token."""
    keys = {"p256dh": body.keys["p256dh"], "auth": body.keys["auth"]}
    push_subscriptions.replace(body.old.endpoint, body.old.keys["auth"], body.endpoint, keys)
    return json_response({})
