from django.urls import include, path

from games.moderation.admin_site import site

urlpatterns = [
    path("", include("games.web.urls")),
    path("accounts/", include("games.web.views.allauth_urls")),
    path("admin/", site.urls),
]
handler500 = "games.web.errors.server_error"
