from django.urls import include, path

from games.accounts.views import account, friends, language, login_links, recovery, who_is_playing

urlpatterns = [
    path("accounts/", include("games.accounts.views.allauth_pages")),
    path("language/", language.switch, name="language"),
    path("who/", who_is_playing.who, name="who"),
    path("who/switch/", who_is_playing.switch, name="switch-player"),
    path("who/take-off/", who_is_playing.take_off, name="take-off-player"),
    path("who/bring-back/", who_is_playing.bring_back, name="bring-back-guest"),
    path("who/<int:player_id>/", who_is_playing.unlock, name="unlock"),
    path("me/", account.edit_settings, name="settings"),
    path("me/devices/", account.list_devices, name="devices"),
    path("me/tokens/", account.api_tokens, name="tokens"),
    path("me/tokens/revoke/", account.revoke_token, name="revoke-token"),
    path("me/people/", friends.show, name="friends"),
    path("me/people/block/", friends.block, name="block"),
    path("me/people/unblock/", friends.unblock, name="unblock"),
    path("me/recovery/", recovery.show_code, name="recovery-code"),
    path("me/move/", login_links.make_own, name="make-guest-link"),
    path("hand-back/<int:player_id>/", login_links.hand_back, name="hand-back"),
    path("move/<slug:token>/", login_links.use, name="use-login-link"),
]
