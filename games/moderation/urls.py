from django.urls import path

from games.moderation.views import adults, players

urlpatterns = [
    path("report/", players.report, name="report"),
    path("standing/", players.standing, name="standing"),
    path("standing/read/", players.acknowledge, name="acknowledge"),
    path("inbox/", adults.show_inbox, name="inbox"),
    path("inbox/reports/resolve/", adults.resolve_report, name="resolve-report"),
    path("inbox/sanctions/lift/", adults.lift, name="lift-sanction"),
    path("inbox/appeals/turn-down/", adults.turn_down_appeal, name="turn-down-appeal"),
    path("inbox/news/read/", adults.mark_news_read, name="mark-news-read"),
    path(
        "groups/<int:group_id>/children/<int:child_id>/sanction/",
        adults.sanction_child,
        name="sanction-child",
    ),
]
