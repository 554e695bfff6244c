"""Benchmarks are too long for CI, so nothing else notices when a rename breaks one."""

import ast

import pytest

from tests.support.server import ROOT

SCRIPTS = sorted(path for path in (ROOT / "benchmarks").iterdir() if path.is_file())


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.name)
def test_what_a_benchmark_imports_exists(script):
    """Only its imports are run, since the rest would measure."""
    imports = [node for node in ast.walk(ast.parse(script.read_text())) if isinstance(node, ast.ImportFrom)]
    names = {}

    exec(compile(ast.Module(imports, []), script, "exec"), names)

    assert set(names) >= {each.asname or each.name for node in imports for each in node.names}
