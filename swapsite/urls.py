from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

# The admin's own login form would go round allauth's limits.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

urlpatterns = [
    path("", include("games.web.urls")),
    path("accounts/", include("games.web.pages.account_urls")),
    path("admin/", admin.site.urls),
]
