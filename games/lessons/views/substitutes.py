"""Making a substitute's link, using it, and letting its holder at the board."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import door, viewers
from games.groups.access import managed_group
from games.groups.models import Group
from games.lessons.actions import substitutes
from games.lessons.forms import SubstituteForm
from games.lib.refusals import Refusal
from games.moderation import audit_log
from games.moderation.deeds import Deed
from games.web import buttons, links
from games.web.current_player import require_player
from games.web.decorators import commits_in_steps, deed, get_or_post


def for_whoever_teaches(
    view: Callable[[HttpRequest, Group], HttpResponse],
) -> Callable[..., HttpResponseBase]:
    """Gives the view the group, if the asker looks after it or is its substitute today."""

    def as_an_adult(request: HttpRequest, group_id: int) -> HttpResponse:
        return view(request, managed_group(group_id, viewers.require(request)))

    @wraps(view)
    def guarded(request: HttpRequest, group_id: int) -> HttpResponseBase:
        if (link := substitutes.link_of(request)) and link.group_id == group_id:
            return view(request, link.group)
        return (deed if request.method == "POST" else login_required)(as_an_adult)(request, group_id)

    return guarded


@get_or_post
@login_required
def manage(request: HttpRequest, group_id: int) -> HttpResponse:
    """Its own form makes a link."""
    group = managed_group(group_id, viewers.require(request))
    form = SubstituteForm(request.POST or None, initial={"day": timezone.localdate()})
    if form.is_valid():
        substitutes.make_link(group, day := form.cleaned_data["day"])
        audit_log.write(require_player(request), Deed.INVITE_SUBSTITUTE, group=group.pk, day=day.isoformat())
        return redirect(request.path)
    found = [
        (each, links.absolute(request, reverse("substitute", args=[each.token])))
        for each in substitutes.unexpired().filter(group=group)
    ]
    return render(request, "lessons/substitutes.html", {"group": group, "form": form, "links": found})


@commits_in_steps
@deed
def revoke(request: HttpRequest, group_id: int) -> HttpResponse:
    substitutes.revoke(managed_group(group_id, viewers.require(request)), buttons.number(request, "link"))
    return redirect("substitutes", group_id)


@get_or_post
def use_link(request: HttpRequest, token: str) -> HttpResponse:
    if (link := substitutes.unexpired().filter(token=token).first()) is None:
        raise Refusal("not_found", _("This link no longer works. Ask the class's teacher for a new one."))
    door.let_through(request)
    is_open = link.opens_at <= timezone.now()
    if is_open and request.method == "POST":
        substitutes.take_over(request, link)
        return redirect("lesson", link.group_id)
    return render(request, "lessons/substitutes_link.html", {"link": link, "is_open": is_open})
