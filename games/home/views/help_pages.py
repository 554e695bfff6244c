from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.home.walks import WALKS


@require_safe
def walk(request: HttpRequest, key: str) -> HttpResponse:
    if key not in WALKS:
        raise Http404
    others = {other: each.title for other, each in WALKS.items() if other != key}
    return render(request, "home/walk.html", {"walk": WALKS[key], "others": others})
