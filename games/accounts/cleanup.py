"""Deletes what has expired of logins, links and requests."""

from datetime import timedelta

from django.utils import timezone

from games.accounts.models import (
    Device,
    Login,
    LoginLink,
    RateLimitCounter,
    SentForm,
    Session,
    ShownSecret,
    SignupInvitation,
)

DEVICES_KEPT_FOR = timedelta(days=366)  # Their cookie has expired by then.
SENT_FORMS_KEPT_FOR = timedelta(days=1)


def delete_expired() -> None:
    now = timezone.now()
    Session.objects.filter(expire_date__lt=now).delete()
    Device.objects.filter(used_at__lt=now - DEVICES_KEPT_FOR).delete()
    Login.objects.filter(logged_out_at__lt=now - DEVICES_KEPT_FOR).delete()
    SignupInvitation.objects.filter(expires_at__lt=now).delete()
    LoginLink.objects.filter(expires_at__lt=now).delete()
    ShownSecret.objects.filter(expires_at__lt=now).delete()
    SentForm.objects.filter(sent_at__lt=now - SENT_FORMS_KEPT_FOR).delete()
    RateLimitCounter.objects.filter(ends_at__lt=now).delete()
