"""Decorators for views."""

from collections.abc import Callable
from typing import TypeVar

from django.http import HttpResponseBase
from django.views.decorators.http import require_http_methods

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def commits_in_steps(view: View) -> View:
    """For a view that changes a match, which has a commit of its own. Each step must be safe to repeat."""
    view.commits_in_steps = True  # type: ignore[attr-defined]
    return view
