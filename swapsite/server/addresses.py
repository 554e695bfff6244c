"""Where the server listens."""

import errno
import socket
from typing import NamedTuple

from swapsite.errors import OperatorError


class Address(NamedTuple):
    host: str
    port: int

    def url(self) -> str:
        return f"http://{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}"

    def bind(self) -> socket.socket:
        """Claims the port without listening yet: an open port means that the site is ready."""
        try:
            family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
            listener = socket.socket(family)
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind(self)
        except (OSError, UnicodeError, TypeError) as error:
            raise self.refused(error) from None
        return listener

    def refused(self, error: Exception) -> OperatorError:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            return OperatorError(f"port {self.port} is already in use. Choose another with --port.")
        reason = getattr(error, "strerror", None) or error
        return OperatorError(
            f"cannot listen on {self.host}, port {self.port}: {reason}. Check --host and --port."
        )


DEFAULT = Address("127.0.0.1", 8000)
