import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "swapsite.settings")
django_application = get_asgi_application()

from games.web.routing import route  # noqa: E402 - needs the apps loaded

application = route(django_application)
