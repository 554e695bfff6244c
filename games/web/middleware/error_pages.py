"""Answers a refusal, an outage or a wrong method with a page, or with the API's error."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from games.lib.database import OUTAGE_ERRORS, refusal_for
from games.lib.refusals import Refusal, broken_form
from games.web.api.responses import error_response
from games.web.errors import refusal_page
from games.web.middleware import GetResponse


class ErrorPages:
    def __init__(self, get_response: GetResponse) -> None:
        self.get_response = get_response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OUTAGE_ERRORS):
            error = refusal_for(error)
        return refusal_page(request, error) if isinstance(error, Refusal) else None

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if response.status_code != 405:
            return response
        if request.path.startswith("/api/"):
            choices = _("This must be one of %(choices)s.") % {"choices": response["Allow"]}
            wrong_method = error_response(Refusal("invalid", f"method: {choices}"))
        else:
            wrong_method = refusal_page(request, broken_form())
        wrong_method.status_code = 405
        wrong_method["Allow"] = response["Allow"]
        return wrong_method
