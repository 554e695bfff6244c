from django.urls import include, path, re_path

from games.moderation.admin.desk import site
from games.web.api.root import api, no_such_call

_WITH_CALLS = "accounts matches results moderation notices screens tournaments puzzles"
_WITH_PAGES = f"{_WITH_CALLS} groups lessons journey owner home web"

for _feature in _WITH_CALLS.split():
    api.add_router("", f"games.{_feature}.api.router")

urlpatterns = [
    *(path("", include(f"games.{feature}.urls")) for feature in _WITH_PAGES.split()),
    path("admin/", site.urls),
    path("api/v1/", api.urls),
    re_path("^api/", no_such_call),
]
handler500 = "games.web.errors.server_error"
