"""The API's own page, drawn from its OpenAPI document."""

import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.web.api.root import api


def page(request: HttpRequest) -> HttpResponse:
    document = json.loads(json.dumps(api.get_openapi_schema()))
    calls = [
        {
            "title": f"{method.upper()} {path}",
            "about": operation.get("description", "").split("`"),  # Every second piece is a field's name.
            "parameters": [each["name"] for each in operation["parameters"] if each["in"] == "query"],
            "body": _shape_of(operation.get("requestBody", {})),
            "answer": _shape_of(operation["responses"].get("200") or operation["responses"]["201"]),
        }
        for path, operations in document["paths"].items()
        for method, operation in operations.items()
    ]
    shapes = {name: json.dumps(shape, indent=1) for name, shape in document["components"]["schemas"].items()}
    return render(request, "web/api_reference.html", {"calls": calls, "shapes": shapes})


def _shape_of(message: object) -> str:
    return json.dumps(message).partition("#/components/schemas/")[2].partition('"')[0]
