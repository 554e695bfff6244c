"""The package, installed apart from the checkout."""

import random
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib import metadata
from pathlib import Path

import pytest

from tests.support.client import Caller, play_by_http
from tests.support.forms import Visitor
from tests.support.server import ROOT, Server, environment


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, env=environment(), **options)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the working tree, so that what is not committed yet is tested too."""
    copy = tmp_path_factory.mktemp("source")
    for folder in ("games", "swapsite", "templates"):
        shutil.copytree(ROOT / folder, copy / folder)
    for file in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / file, copy)
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "All", cwd=copy)
    return copy


def with_only_what_serving_needs(home):
    """A virtual environment that borrows those libraries from this one, and so downloads nothing."""
    venv.create(home, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    wanted = set(re.findall(r"^([\w.-]+)==", (ROOT / "requirements/serve.txt").read_text(), re.MULTILINE))
    for library in metadata.distributions():
        if re.sub("[_.]", "-", library.name.lower()) in wanted:
            for top in {file.parts[0] for file in library.files} - {"..", "__pycache__"}:
                if not (packages / top).exists():
                    (packages / top).symlink_to(library.locate_file(top))
    return [sys.executable, "-m", "pip", "--python", home / "bin/python"]


@pytest.mark.parametrize("way", ["wheel", "git"])
async def test_it_serves_a_match_with_its_templates_static_files_and_translations(
    way, source, tmp_path, http, new_database
):
    home, what = tmp_path / "an environment", f"git+{source.as_uri()}"
    pip = with_only_what_serving_needs(home)
    if way == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=source)
        [what] = tmp_path.glob("*.whl")
    run(*pip, "install", "--no-index", "--no-build-isolation", what)

    serve = [home / "bin/swapsite", "serve"]
    with Server(
        tmp_path / "data", command=serve, cwd=tmp_path, DATABASE_URL=new_database(way, migrated=False)
    ) as server:
        match, players = await Caller(http, server.url).table(2, rules={"hand_size": 4})
        await play_by_http(match, players, random.Random(1))
        async with Visitor(server.url, **{"Accept-Language": "hy"}) as visitor:
            page = await visitor.open(f"/matches/{await visitor.play_now()}/")
            files = set(re.findall(r'"(/static/[^"#]+)', page.text))
            assert {Path(file).suffix for file in files} >= {".css", ".js", ".svg"}
            assert {(await visitor.open(file)).status for file in files} == {200}
            assert "Կանոններ" in (await visitor.open("/rules/")).text
        assert str(ROOT) not in server.output
