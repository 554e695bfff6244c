"""Rules for the whole source, which no linter holds."""

import ast
import re
from pathlib import Path

import django

from tests.support.server import ROOT

SOURCE = [path for package in ("games", "swapsite") for path in (ROOT / package).rglob("*.py")]
DOCUMENTED = {"_meta", "_replace", "_asdict"}  # Django's model API, and a named tuple's methods.


def names_set_in(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            yield node.name
        elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield getattr(node, "id", None) or node.attr


def test_no_private_attribute_of_a_library_is_read():
    found = set()
    for path in SOURCE:
        tree = ast.parse(path.read_text())
        read = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
        ours = set(names_set_in(tree))
        base = ROOT / "games/web/websocket/base.py" if "consumer" in path.name else path.with_name("base.py")
        if base.exists():  # What our own base classes set.
            ours |= set(names_set_in(ast.parse(base.read_text())))
        found |= {name for name in read - ours if re.match("_[a-zA-Z]", name)}

    assert found - DOCUMENTED == {"_ActionsContainer"}  # A type in an annotation.


def test_our_protocols_share_no_private_name_with_their_base_classes():
    """Setting or overriding one would depend on it just as reading does."""
    libraries = Path(django.__file__).parents[1]
    modules = [
        "daphne/http_protocol",
        "daphne/server",
        "daphne/ws_protocol",
        "autobahn/websocket/protocol",
        "twisted/web/http",
    ]

    def private_names(paths):
        return {
            name
            for path in paths
            for name in names_set_in(ast.parse(path.read_text()))
            if re.match("_[a-z]", name)
        }

    theirs = private_names(libraries / f"{module}.py" for module in modules)

    assert private_names((ROOT / "swapsite/server").glob("*.py")) & theirs == set()


def test_posted_input_is_read_only_by_forms():
    reading = re.compile(r"request\.(POST|FILES)(\.get|\[)|in request\.POST")

    assert {path.name for path in SOURCE if reading.search(path.read_text())} == {
        "repeated_forms.py",
        "buttons.py",
    }
