"""Runs the unit tests beside this file with Node's own test runner."""

import subprocess
from pathlib import Path

import playwright
import pytest

NODE = (
    Path(playwright.__file__).parent / "driver" / "node"
)  # Playwright brings one, so none need be installed.


@pytest.mark.parametrize(
    "script", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name
)
def test_it_passes(script):
    result = subprocess.run([NODE, "--test", script], capture_output=True, text=True, timeout=60)

    assert result.returncode == 0, result.stdout
