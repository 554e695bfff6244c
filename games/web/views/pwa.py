"""What makes the site installable: its manifest, its service worker and the offline page."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control

from games.accounts import door

_OFFLINE_FILES = ("icon.svg", "css/site.css")


@cache_control(private=True, max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    described = {
        "name": door.site_settings_for(request).name or "swapsite",
        "description": _("Play SWAP! online"),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#2d2566",
        "theme_color": "#2d2566",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@cache_control(private=True, max_age=3600)  # Otherwise a browser asks for it again with every page.
def worker(request: HttpRequest) -> HttpResponse:
    """A worker reaches only the paths below its own, so it needs this address at the root.

    A browser installs it afresh when this text changes: with the files' hashes, or with the language.
    """
    kept = [f"{reverse('offline')}?{get_language()}", *map(static, _OFFLINE_FILES)]
    script = f'self.offlineFiles = {json.dumps(kept)};\nimportScripts("{static("worker/worker.js")}");\n'
    return HttpResponse(script, content_type="text/javascript")


def offline(request: HttpRequest) -> HttpResponse:
    # Without the request: the browser keeps this page, and devices are shared.
    return HttpResponse(render_to_string("web/offline.html", {"is_offline": True}))
