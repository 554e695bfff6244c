from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy

from games.owner import first_start
from games.web.decorators import get_or_post
from games.web.forms.owner import SetupForm
from games.web.views.sign_up import SignUp


class _SetupView(SignUp):
    template_name = "owner/setup.html"
    success_url = reverse_lazy("owner")

    def get_form_class(self) -> type[SetupForm]:
        return SetupForm


@get_or_post
@transaction.atomic
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if request.user.is_superuser:  # As after Back.
        return redirect("owner")
    first_start.require_token(token)
    response: HttpResponse = _SetupView.as_view()(request)
    return response
