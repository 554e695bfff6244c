from django.urls import path
from django.views.generic import TemplateView

from games.engine.house_rules import PRESETS
from games.home.views import help_pages, home_page, join, my_data

_rules = TemplateView.as_view(template_name="home/rules.html", extra_context={"wild": PRESETS["wild"]})

urlpatterns = [
    path("", home_page.home, name="home"),
    path("join/", join.enter_code, name="enter-code"),
    path("join/<code>/", join.join, name="join"),
    path("join/<code>/watch/", join.watch, name="watch"),
    path("me/data/", my_data.download, name="download"),
    path("me/delete/", my_data.delete, name="delete-me"),
    path("groups/<int:group_id>/children/<int:child_id>/data/", my_data.download_childs, name="child-data"),
    path("groups/<int:group_id>/children/<int:child_id>/delete/", my_data.delete_child, name="delete-child"),
    path("groups/<int:group_id>/data/", my_data.download_groups, name="group-data"),
    path("privacy/", TemplateView.as_view(template_name="home/privacy.html"), name="privacy"),
    path("help/<slug:key>/", help_pages.walk, name="help"),
    path("rules/", _rules, name="rules"),
]
