from django.urls import path

from games.notices import views

urlpatterns = [
    path("notices/", views.choose, name="notices"),
    path("notices/push/stop/", views.stop_push, name="stop-push"),
    path("notices/stop/<token>/", views.unsubscribe),
]
