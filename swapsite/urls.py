from django.urls import include, path

from games.moderation.site import site

urlpatterns = [
    path("", include("games.web.urls")),
    path("accounts/", include("games.web.pages.account_urls")),
    path("admin/", site.urls),
]
handler500 = "games.web.pages.errors.server_error"
