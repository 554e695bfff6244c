"""Builds .venv from a lock file, for bin/serve and bin/test.

Any Python may run this, however old, so it keeps to syntax that they all read.
"""

import fcntl
import hashlib
import os
import platform
import re
import subprocess
import sys

ROOT = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
VENV = os.path.join(ROOT, ".venv")
PYTHON = os.path.join(VENV, "bin", "python")
TEST_LOCK = os.path.join(ROOT, "requirements", "test.txt")


def run(lock_name, program, arguments):
    # type: (str, str, list[str]) -> None
    """Replaces this process with a program from .venv, once that holds what the lock file lists."""
    if sys.version_info < (3, 11):
        found = "{}.{}".format(*sys.version_info)
        script = os.path.basename(sys.argv[0])
        fail(
            "Python 3.11 or newer is needed, and this is {}. "
            "Install a newer one and run, for example: python3.13 bin/{}".format(found, script)
        )
    try:
        install(os.path.join(ROOT, "requirements", lock_name + ".txt"))
    except OSError as error:
        fail("cannot build {}: {}.".format(VENV, error.strerror))
    except KeyboardInterrupt:
        sys.exit(130)
    path = os.path.join(VENV, "bin", program)
    os.execv(path, [path] + arguments)  # noqa: RUF005


def install(lock_file):
    # type: (str) -> None
    with open(lock_file) as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)  # Two first runs at once would trample each other.
        # After Python is upgraded, .venv runs the new one, which finds none of the old one's libraries.
        is_usable = succeeds([PYTHON, "-c", "import pip"])
        # The tests' libraries include the server's, and installing again would disturb a test run.
        if is_usable and any(os.path.exists(stamp(each)) for each in (lock_file, TEST_LOCK)):
            return
        print("Installing swapsite's libraries into .venv. This happens once, and takes about a minute.")
        sys.stdout.flush()
        if not is_usable:
            create_venv()
        pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
        if not os.environ.get("PYTHONDONTWRITEBYTECODE"):
            pip.append("--no-compile")  # Python will compile the few modules that are imported.
        for what in (["--requirement", lock_file], ["--no-build-isolation", "--editable", ROOT]):
            result = subprocess.run(pip + what, stderr=subprocess.PIPE)
            if result.returncode:
                said = result.stderr.decode(errors="replace")
                sys.stderr.write(said)
                fail("pip could not install the libraries. " + cause(said))
        open(stamp(lock_file), "w").close()


def stamp(lock_file):
    # type: (str) -> str
    """The file that says that these libraries are installed."""
    return os.path.join(VENV, "installed-" + fingerprint(lock_file))


def cause(said):
    # type: (str) -> str
    """From what pip wrote."""
    if "No space left" in said:
        return "The disk is full."
    if re.search(r"Retrying|ConnectionError|ProxyError|SSLError|timed out", said):
        return "Check the network, then try again."
    if re.search(r"No matching distribution|subprocess-exited-with-error|Failed building", said):
        return (
            "The one that it names above has no ready-made build for {} on {} with Python {}.{}. "
            "The README lists the systems that have all of them."
        ).format(platform.system(), platform.machine(), *sys.version_info[:2])
    return "Its reason is above."


def create_venv():
    # type: () -> None
    if not os.path.isdir(VENV):
        os.mkdir(VENV)
    if not succeeds([sys.executable, "-m", "venv", "--clear", VENV]):
        fail("this Python cannot make a virtual environment. On Debian: sudo apt install python3-venv")


def fingerprint(lock_file):
    # type: (str) -> str
    """Changes with the libraries, and with the checkout's place, which .venv has written into it."""
    digest = hashlib.sha256(os.fsencode(ROOT))
    for path in (lock_file, os.path.join(ROOT, "pyproject.toml")):
        with open(path, "rb") as source:
            digest.update(source.read())
    return digest.hexdigest()[:16]


def succeeds(command):
    # type: (list[str]) -> bool
    try:
        return subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def fail(reason):
    # type: (str) -> None
    sys.exit("swapsite: " + reason)
