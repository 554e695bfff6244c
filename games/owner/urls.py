from django.urls import path

from games.owner.views import addresses, first_start, owner_page

urlpatterns = [
    path("setup/<slug:token>/", first_start.set_up, name="setup"),
    path("owner/", owner_page.page, name="owner"),
    path("owner/wifi/", addresses.switch_wifi, name="switch-wifi"),
    path("owner/far-away/", addresses.far_away, name="far-away"),
    path("owner/far-away/close/", addresses.close_tunnel, name="close-tunnel"),
    path("owner/invitations/make/", owner_page.make_invitation, name="make-invitation"),
    path("owner/invitations/withdraw/", owner_page.withdraw_invitation, name="withdraw-invitation"),
    path("owner/test-mail/", owner_page.test_mail, name="test-mail"),
    path("owner/test-push/", owner_page.test_push, name="test-push"),
]
