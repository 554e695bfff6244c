"""What an adult does to a group seldom: renaming it, a new year, archiving and deleting."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.accounts import rate_limits, viewers
from games.accounts.models import by_shown_name
from games.groups.access import managed_group
from games.groups.actions import school_year
from games.groups.forms.children import NewYearForm
from games.groups.forms.groups import GroupForm
from games.lessons.actions import lessons
from games.moderation import audit_log
from games.moderation.deeds import Deed
from games.web.current_player import require_player
from games.web.decorators import commits_in_steps, deed, get_or_post, password_required


@get_or_post
@login_required
def edit(request: HttpRequest, group_id: int) -> HttpResponse:
    """Its own form renames the group."""
    group = managed_group(group_id, viewers.require(request), even_if_archived=True)
    name, form = group.name, GroupForm(request.POST or None, instance=group)
    if form.is_valid():
        group.save(update_fields=GroupForm.Meta.fields)
        messages.success(request, _("Saved."))
        return redirect(group)
    group.name = name  # A refused form has written on it.
    return render(request, "groups/settings.html", {"group": group, "form": form})


@commits_in_steps
@get_or_post
@login_required
def new_year(request: HttpRequest, group_id: int) -> HttpResponse:
    group = managed_group(group_id, viewers.require(request))
    children, form = group.children.order_by(by_shown_name()), NewYearForm(request.POST or None)
    if form.is_valid():
        rate_limits.spend(rate_limits.CREATIONS_PER_PLAYER, require_player(request).pk)
        coming = list(children.filter(pk__in=form.cleaned_data["children"]))
        new = school_year.start_new_year(group, form.cleaned_data["name"], coming)
        audit_log.write(require_player(request), Deed.START_YEAR, group=group.pk)
        return redirect(new)
    coming_ids = form.cleaned_data.get("children", ()) if form.is_bound else [each.pk for each in children]
    context = {"group": group, "form": form, "children": children, "coming": coming_ids}
    return render(request, "groups/new_year.html", context | {"lesson": lessons.running(group)})


@commits_in_steps
@deed
def archive(request: HttpRequest, group_id: int) -> HttpResponse:
    group = managed_group(group_id, viewers.require(request), even_if_archived=True)
    school_year.archive(group)
    audit_log.write(require_player(request), Deed.ARCHIVE_GROUP, group=group.pk)
    return redirect(group)


@deed
def bring_back(request: HttpRequest, group_id: int) -> HttpResponse:
    group = managed_group(group_id, viewers.require(request), even_if_archived=True)
    school_year.bring_back(group)
    audit_log.write(require_player(request), Deed.BRING_BACK_GROUP, group=group.pk)
    return redirect(group)


@commits_in_steps
@get_or_post
@password_required
def delete(request: HttpRequest, group_id: int) -> HttpResponse:
    group = managed_group(group_id, viewers.require(request), even_if_archived=True)
    if request.method != "POST":
        return render(request, "groups/delete.html", {"group": group})
    school_year.delete(group)
    audit_log.write(require_player(request), Deed.DELETE_GROUP, group=group.pk)
    return redirect(group)
