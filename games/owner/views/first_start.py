from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games.accounts.views.sign_up import SignUp
from games.owner import first_start
from games.owner.forms import SetupForm
from games.web.decorators import get_or_post


class _SetupView(SignUp):
    template_name = "owner/setup.html"

    def get_form_class(self) -> type[SetupForm]:
        return SetupForm

    def form_valid(self, form: SetupForm) -> HttpResponse:
        """A school's first need is a class."""
        self.success_url = reverse("groups" if form.cleaned_data["audience"] == "school" else "owner")
        return super().form_valid(form)


@get_or_post
@transaction.atomic
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if request.user.is_superuser:  # As after Back.
        return redirect("owner")
    if request.method == "POST":
        first_start.take_turn()
    first_start.require_token(token)
    response: HttpResponse = _SetupView.as_view()(request)
    return response
