from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from games.accounts import viewers
from games.lib.bridge import on_loop
from games.lib.refusals import Refusal
from games.web.connections import subscriptions


@require_safe
def poll(request: HttpRequest) -> HttpResponse:
    """What a page's socket would say. `asgi.long_polls` has done the waiting."""
    subscription, since = subscriptions.read(request.GET)
    if not subscription.is_for(viewers.current(request)):
        raise Refusal("unauthenticated", "This subscription is another player's.")
    return JsonResponse(on_loop(subscriptions.update, subscription, since))
