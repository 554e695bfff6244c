from django import template
from django.utils.html import json_script

from games.accounts import door
from games.accounts.models import Player
from games.lib.topics import topic
from games.web.connections.subscriptions import Subscription

register = template.Library()


@register.simple_tag(takes_context=True)
def subscription(context: template.Context) -> str:
    """What the page listens to. A view can add `topics`, and locations that its player is `present_at`.

    `present_with` names others at the device who are there too.
    """
    since = getattr(context.get("request"), "began_at", None)
    user = context.get("user")
    player = user if isinstance(user, Player) else None
    topics, present_at = list(context.get("topics") or ()), list(context.get("present_at") or ())
    if since is None or (player.is_barred if player else not topics):
        return ""
    if not door.is_shut(context["request"]):
        topics.append(topic("announcement"))
    if player:
        topics.append(topic("turns", player.pk))
    if player and player.has_own_account:
        topics.append(topic("requests", player.pk))
    lesson, companions = None, list(context.get("present_with") or ())
    if assignment := context["assignment"]:
        topics.append(topic("assignment", assignment.player_id))
        present_at = list(dict.fromkeys(present_at + assignment.present_at))
        companions = assignment.companions  # Nobody else may count as present at its event.
        lesson = {"url": assignment.url, "is_awaited": assignment.is_awaited}
    url = assignment.url if assignment else ""
    # A socket that sends this page reads it from the request.
    context["request"].subscription = signed = Subscription(
        player.pk if player else None, topics, present_at, companions, url, context.get("waiting_room")
    )
    data = {"token": signed.token, "since": since, "turns": list(context["turns_waiting"]), "lesson": lesson}
    return json_script(data, "subscription")
