from django.http import HttpRequest, HttpResponse
from ninja import Router
from typing_extensions import TypedDict

from games.matches.notifications import push_subscriptions
from games.matches.services import history
from games.web.api import schemas
from games.web.api.auth import ApiRequest
from games.web.api.responses import Nothing, documented, json_response

router = Router(tags=["notices"])


class Turns(TypedDict):
    matches: list[str]


@router.get("/turns", response=documented(Turns))
def turns(request: ApiRequest) -> HttpResponse:
    """The matches in which it is the caller's turn. Asking does not make the caller present at them."""
    return json_response(Turns(matches=history.turns_waiting(request.auth.player)))


@router.post("/push", response=documented(Nothing), include_in_schema=False)
def subscribe(request: ApiRequest, body: schemas.PushSubscription) -> HttpResponse:
    keys = {"p256dh": body.keys["p256dh"], "auth": body.keys["auth"]}
    push_subscriptions.subscribe(request.auth, body.endpoint, keys)
    return json_response({})


@router.post("/push/replacement", auth=None, response=documented(Nothing), include_in_schema=False)
def replace_subscription(request: HttpRequest, body: schemas.PushReplacement) -> HttpResponse:
    """The service worker calls it, with no page open and so with no CSRF token."""
    keys = {"p256dh": body.keys["p256dh"], "auth": body.keys["auth"]}
    push_subscriptions.replace(body.old.endpoint, body.old.keys["auth"], body.endpoint, keys)
    return json_response({})
