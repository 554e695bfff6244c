from django.urls import path

from games.moderation import views

urlpatterns = [
    path("report/", views.report, name="report"),
    path("standing/", views.standing, name="standing"),
    path("standing/read/", views.acknowledge, name="acknowledge"),
    path("groups/<int:group_id>/reports/resolve/", views.resolve_report, name="resolve-report"),
    path(
        "groups/<int:group_id>/children/<int:child_id>/sanction/", views.sanction_child, name="sanction-child"
    ),
]
