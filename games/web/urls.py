from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import include, path, re_path
from django.views.generic import TemplateView

from games.web import language
from games.web.api.root import api, no_such_call
from games.web.pages import app, health, history, learn, match, match_forms, notices, start

urlpatterns = [
    path("", start.home, name="home"),
    path("new/", start.new_table, name="new-table"),
    path("join/", start.enter_code, name="enter-code"),
    path("join/<code>/", start.join, name="join"),
    path("matches/", history.my_matches, name="history"),
    path("matches/<slug:match_id>/", match.match, name="match"),
    path("matches/<slug:match_id>/", include(match_forms)),
    path("notices/", notices.choose, name="notices"),
    path("notices/stop/<token>/", notices.unsubscribe),
    path("worker.js", app.worker),
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("offline/", app.offline, name="offline"),
    path("language/", language.switch, name="language"),
    path("learn/", learn.first_game, name="learn"),
    path("practice/", TemplateView.as_view(template_name="learn/practice.html"), name="practice"),
    path("rules/", TemplateView.as_view(template_name="learn/rules.html"), name="rules"),
    path("favicon.ico", lambda request: redirect(static("icon.svg"))),
    path("healthz", health.healthz),
    path("api/v1/", api.urls),
    re_path("^api/", no_such_call),
]
