from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.matches import history
from games.web.pages.visitors import logged_in


@require_safe
@login_required
def my_matches(request: HttpRequest) -> HttpResponse:
    page = history.page(logged_in(request), request.GET.get("cursor", ""))
    return render(request, "matches/history.html", {"page": page})
