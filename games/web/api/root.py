"""The API's settings, and the one shape of its failures. `swapsite/urls.py` adds each feature's calls."""

from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser

from games.lib import validation
from games.lib.database import OUTAGE_ERRORS, refusal_for
from games.lib.refusals import Refusal
from games.web.api import auth
from games.web.api.responses import error_response


class StrictJson(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return msgspec.json.decode(request.body, type=dict[str, Any])


api = NinjaAPI(
    title="swapsite",
    version="1",
    auth=auth.TOKEN_OR_COOKIE,
    parser=StrictJson(),
    docs_url=None,
    urls_namespace="api",
)


@api.exception_handler(Refusal)
def _refusal(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return error_response(refusal)


@api.exception_handler(AuthenticationError)
def _unauthenticated(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    response = error_response(Refusal("unauthenticated", _("Log in, or send a valid bearer token.")))
    response["WWW-Authenticate"] = "Bearer"
    return response


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return error_response(
        validation.invalid(error.errors, skip=2 if error.errors[0]["loc"][0] == "body" else 1)
    )


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    return error_response(Refusal("invalid", _("body: this must be a JSON object.")))


def _database_outage(request: HttpRequest, error: Any) -> HttpResponse:
    return error_response(refusal_for(error))


for _kind in OUTAGE_ERRORS:
    api.add_exception_handler(_kind, _database_outage)


@csrf_exempt
def no_such_call(request: HttpRequest) -> HttpResponse:
    return error_response(
        Refusal("not_found", _("There is no such call. /api/v1/openapi.json lists them all."))
    )
