import re
import subprocess
import sys

import pytest

from tests.support.fleet import wait_for_port
from tests.support.server import ROOT, environment, free_port


@pytest.fixture(scope="session")
def uvicorn(shared_server, new_database, tmp_path_factory):
    """The site's address under uvicorn, with the middleware of `tests.support.added_middleware`."""
    port, log = free_port(), tmp_path_factory.mktemp("uvicorn") / "log"
    variables = environment(
        DATABASE_URL=new_database("uvicorn"),
        DJANGO_SETTINGS_MODULE="tests.support.added_middleware",
        SWAPSITE_DATA_DIR=str(shared_server.data_dir),  # For its static files.
        SWAPSITE_SECRET_KEY="uvicorn-key-" * 5,
    )
    command = [
        sys.executable,
        "-m",
        "uvicorn",
        "swapsite.asgi:application",
        "--port",
        str(port),
        "--lifespan",
        "on",
    ]
    with (
        log.open("w") as output,
        subprocess.Popen(command, env=variables, cwd=ROOT, stdout=output, stderr=output) as process,
    ):
        try:
            wait_for_port(port, process)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()
    assert not re.search("Traceback|ERROR", log.read_text()), log.read_text()
