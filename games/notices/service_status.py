"""How the last backup, email and push went, in any process. The owner's page shows it."""

from django.utils import timezone

from games.lib import topics
from games.notices.models import ServiceStatus


def of(service: str) -> ServiceStatus:
    return ServiceStatus.objects.filter(pk=service).first() or ServiceStatus(service)


def note_success(service: str) -> None:
    _note(ServiceStatus(service, worked_at=timezone.now()), "worked_at", "failed_at", "cause")


def note_failure(service: str, cause: str) -> None:
    _note(ServiceStatus(service, failed_at=timezone.now(), cause=cause), "failed_at", "cause")


def cause_of(error: Exception) -> str:
    """Its kind and the other server's status. Its words are left out, since they may hold an address."""
    status = getattr(error, "smtp_code", None) or getattr(error, "status", None)
    return f"{type(error).__name__} {status or ''}".strip()


def is_caused_by(status: ServiceStatus, kind: type[Exception]) -> bool:
    return status.cause.partition(" ")[0] == kind.__name__


def _note(status: ServiceStatus, *fields: str) -> None:
    ServiceStatus.objects.bulk_create(
        [status], update_conflicts=True, update_fields=fields, unique_fields=["service"]
    )
    topics.publish(topics.topic("services"))
