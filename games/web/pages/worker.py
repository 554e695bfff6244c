from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.views.decorators.cache import cache_control


@cache_control(no_cache=True)
def script(request: HttpRequest) -> HttpResponse:
    """A service worker reaches only the paths below its own, so it needs an address at the root."""
    return HttpResponse(f'importScripts("{static("worker/worker.js")}");\n', content_type="text/javascript")
