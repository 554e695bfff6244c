from allauth.account.views import SignupView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy

from games.owner import first_start
from games.web.decorators import get_or_post
from games.web.forms.owner import SetupForm
from games.web.views import recovery


class _SetupView(SignupView):  # type: ignore[misc]
    template_name = "owner/setup.html"
    success_url = reverse_lazy("owner")

    def get_form_class(self) -> type[SetupForm]:
        return SetupForm

    def is_open(self) -> bool:
        return True


@get_or_post
@transaction.atomic
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if request.user.is_superuser:  # As after Back.
        return redirect("owner")
    first_start.require_token(token)
    return recovery.by_way_of_the_code(request, _SetupView.as_view()(request))
