"""Joins the site's scripts into one file, and its style sheets into another, with no Node.

It knows only the forms of `import` and `export` that the site uses, and refuses any other.
"""

import posixpath
import re
from collections.abc import Callable
from graphlib import CycleError, TopologicalSorter

Read = Callable[[str], str]  # Gives the text of the file with that name.

_IMPORT = re.compile(r'^import \{([\w\s,]*)\} from "([^"]+)";', re.MULTILINE)
_LAZY_IMPORT = re.compile(r'(?<==> )import\("([^"]+)"\)')
_EXPORT = re.compile(r"^export ((?:(?:async )?function\*?|class|const) (\w+))", re.MULTILINE)
_UNKNOWN = re.compile(r"^(import|export)\b.*", re.MULTILINE)
_CSS_FILE = re.compile(r'(?<=url\(")[\w./-]+(?="\))')
_CSS_IMPORT = re.compile(r'^@import "([^"]+)"(.*);', re.MULTILINE)

# A module runs when it is first asked for, as in a browser.
_LOADER = """const $loaded = {};
const $load = (name) => ($loaded[name] ??= $modules[name]());
"""


def bundle_scripts(entry: str, read: Read) -> str:
    """`entry`, with all that it imports: at once, or later by `() => import("./file.js")`."""
    modules: dict[str, str] = {}
    imports: dict[str, list[str]] = {}
    wanted = [entry]
    while wanted:
        if (name := wanted.pop()) not in modules:
            source = read(name)
            modules[name] = _as_a_function(name, source)
            imports[name] = [_beside(name, path) for _names, path in _IMPORT.findall(source)]
            wanted += imports[name] + [_beside(name, path) for path in _LAZY_IMPORT.findall(source)]
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        raise ValueError(f"These modules import each other: {', '.join(error.args[1])}") from None
    return f'const $modules = {{\n{"".join(modules.values())}}};\n{_LOADER}await $load("{entry}");\n'


def bundle_styles(entry: str, read: Read) -> str:
    """An imported sheet's pictures get paths from the folder of `entry`."""

    def inlined(found: re.Match[str]) -> str:
        sheet, media = bundle_styles(_beside(entry, found[1]), read), found[2].strip()
        sheet = _CSS_FILE.sub(lambda file: _beside(found[1], file[0]), sheet)
        return f"@media {media} {{\n{sheet}}}" if media else sheet

    return _CSS_IMPORT.sub(inlined, read(entry))


def _as_a_function(name: str, source: str) -> str:
    exported = ", ".join(word for _declaration, word in _EXPORT.findall(source))
    body = _IMPORT.sub(
        lambda found: f"const {{{found[1].replace(' as ', ': ')}}} = await {_load(name, found[2])};", source
    )
    body = _EXPORT.sub(r"\1", _LAZY_IMPORT.sub(lambda found: _load(name, found[1]), body))
    if unknown := _UNKNOWN.search(body):
        raise ValueError(f"{name} cannot be bundled, because of: {unknown[0]}")
    return f'async "{name}"() {{\n{body}return {{ {exported} }};\n}},\n'


def _load(importer: str, path: str) -> str:
    return f'$load("{_beside(importer, path)}")'


def _beside(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
