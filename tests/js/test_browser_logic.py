"""Runs the unit tests beside this file with Node's own test runner."""

import os
import shutil
import subprocess
from pathlib import Path

import playwright
import pytest

from tests.support.server import ROOT

NODE = (
    Path(playwright.__file__).parent / "driver" / "node"
)  # Playwright brings one, so none need be installed.


@pytest.fixture(scope="module")
def static_files(tmp_path_factory):
    """Scripts import each other by the paths at which they are served."""
    merged = tmp_path_factory.mktemp("static")
    for folder in ROOT.glob("games/*/static"):
        shutil.copytree(folder, merged, dirs_exist_ok=True)
    (merged / "package.json").write_text('{"type": "module"}')
    return merged


@pytest.mark.parametrize(
    "script", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name
)
def test_it_passes(script, static_files):
    variables = os.environ | {"STATIC_FILES": static_files.as_uri()}
    result = subprocess.run(
        [NODE, "--test", script], env=variables, capture_output=True, text=True, timeout=60
    )

    assert result.returncode == 0, result.stdout
