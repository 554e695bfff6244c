"""Each player of a browser had a session of their own, and those sessions shared a device's key."""

import json
import secrets
import zlib
from datetime import datetime, timedelta
from typing import Any

from django.core.signing import b64_decode
from django.db import migrations
from django.utils import timezone

SESSIONS_LASTED = timedelta(days=365)


def contents(session: Any) -> dict[str, Any]:
    """The signature is not checked, since a restore may run under another key than the backup's."""
    payload = session.session_data.partition(":")[0]
    data = b64_decode(payload.removeprefix(".").encode())
    return dict(json.loads(zlib.decompress(data) if payload.startswith(".") else data))


def make_logins(apps: Any, schema_editor: Any) -> None:
    Session, Device, Login = (apps.get_model("accounts", name) for name in ("Session", "Device", "Login"))
    guest_codes = apps.get_model("accounts", "GuestCode").objects
    channels = apps.get_model("matches", "NotificationChannel").objects
    players = apps.get_model("accounts", "Player").objects.values("pk")
    # The oldest come first, so that the latest of a player's sessions at a device is the one that counts.
    for session in Session.objects.filter(player__in=players).order_by("expire_date").iterator():
        data, saved_at = contents(session), session.expire_date - SESSIONS_LASTED
        described = data.get("device", {})
        # A browser of the first release has no key yet. It is sent this one with its next page.
        device, _is_new = Device.objects.update_or_create(
            key=session.device or secrets.token_hex(16), defaults={"kind": described.get("kind", "")}
        )
        has_ended = session.expire_date < timezone.now()
        login, _is_new = Login.objects.update_or_create(
            device=device,
            player_id=session.player_id,
            defaults={
                "session": None if session.is_parked or has_ended else session,
                "password_digest": data.get("_auth_user_hash", ""),
                "logged_in_at": datetime.fromisoformat(described["since"]) if described else saved_at,
                "switched_to_at": saved_at,
                "logged_out_at": session.expire_date if has_ended else None,
            },
        )
        channels.filter(session=session).update(login=login)
        guest_codes.filter(session=session).update(device=device)
    guest_codes.filter(device=None).delete()
    channels.filter(session__isnull=False, login=None).delete()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0011_logins"), ("matches", "0012_push_logins")]

    operations = [migrations.RunPython(make_logins)]
