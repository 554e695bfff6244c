import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "swapsite.settings")
django.setup(set_prefix=False)

from swapsite.routing import build_application  # noqa: E402 - needs the apps loaded

application = build_application()
