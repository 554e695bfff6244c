from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import path

from games.web import shown_secrets
from games.web.api import docs_page
from games.web.views import health, pwa, updates

urlpatterns = [
    path("worker.js", pwa.worker),
    path("manifest.webmanifest", pwa.manifest, name="manifest"),
    path("offline/", pwa.offline, name="offline"),
    path("favicon.ico", lambda request: redirect(static("icon.svg"))),
    path("secret/forget/", shown_secrets.forget, name="forget-secret"),
    path("updates/", updates.poll),
    path("healthz", health.healthz),
    path("api/v1/docs", docs_page.page),
]
