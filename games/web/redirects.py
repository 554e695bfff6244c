from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme


def safe_path(wanted: str) -> str:
    """Where a `next` parameter may lead: to a page of this site, or else home."""
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_ours else reverse("home")
