"""The system user that Postgres runs as. It refuses to run as root."""

import os
import pwd
import subprocess
from pathlib import Path
from typing import Any, NamedTuple

from swapsite.errors import OperatorError


class SystemUser(NamedTuple):
    uid: int
    gid: int

    @classmethod
    def for_cluster(cls, cluster: Path) -> "SystemUser":
        if os.geteuid() != 0:
            return cls(os.geteuid(), os.getegid())
        if cluster.exists() and cluster.stat().st_uid != 0:
            return cls(cluster.stat().st_uid, cluster.stat().st_gid)
        users = {user.pw_name: user for user in pwd.getpwall()}
        for name in ("swapsite", "postgres", "nobody"):
            if name in users:
                return cls(users[name].pw_uid, users[name].pw_gid)
        raise OperatorError(
            "Postgres cannot run as root, and there is no user 'nobody'. Add a user 'swapsite'."
        )

    def process_options(self) -> dict[str, Any]:
        """For `subprocess`. The operator's own PG* variables and locale are not meant for this cluster."""
        environment = {"PATH": os.environ.get("PATH", os.defpath), "LC_ALL": "C"}
        options: dict[str, Any] = {"env": environment, "cwd": "/", "stdin": subprocess.DEVNULL}
        if os.geteuid() == 0:
            options |= {"user": self.uid, "group": self.gid, "extra_groups": []}
        return options

    def give(self, path: Path) -> None:
        if path.stat().st_uid != self.uid:
            for each in (path, *path.rglob("*")):
                os.chown(each, self.uid, self.gid, follow_symlinks=False)

    def can_enter(self, path: Path) -> bool:
        return subprocess.call(["/bin/sh", "-c", 'test -x "$0"', path], **self.process_options()) == 0
