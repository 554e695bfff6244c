import subprocess

import pytest

from swapsite.bundling import bundle_scripts, bundle_styles
from tests.js.test_browser_logic import NODE


def test_a_bundle_runs_each_module_once_in_order_and_a_lazy_one_only_when_asked():
    files = {
        "js/app.js": """import { count, next as step } from "./lib/counter.js";
import {
  Twice,
} from "./lib/twice.js";
const pages = { asked: () => import("./asked.js"), unasked: () => import("./unasked.js") };
console.log(step(), new Twice().value, count.length);
await pages.asked();
""",
        "js/lib/counter.js": "export const count = [];\nexport function next() { return count.push(0); }\n",
        "js/lib/twice.js": 'import { next } from "./counter.js";\nexport class Twice { value = 2 * next(); }\n',
        "js/asked.js": 'import { next } from "./lib/counter.js";\nconsole.log(await next());\n',
        "js/unasked.js": 'console.log("never");\n',
    }

    bundle = bundle_scripts("js/app.js", files.get)

    ran = subprocess.run([NODE, "--input-type=module"], input=bundle, capture_output=True, text=True)
    assert ran.stdout.split() == ["1", "4", "2", "3"], ran.stderr


@pytest.mark.parametrize(
    "line",
    ["export default 1;", "export let changing = 1;", 'import * as all from "./a.js";', 'import "./a.js";'],
)
def test_a_form_that_it_does_not_know_is_refused_by_name(line):
    with pytest.raises(ValueError, match=r"app\.js cannot be bundled") as refusal:
        bundle_scripts("app.js", {"app.js": line}.get)

    assert line in str(refusal.value)


def test_modules_that_import_each_other_are_refused():
    files = {"a.js": 'import { b } from "./b.js";', "b.js": 'import { a } from "./a.js";'}

    with pytest.raises(ValueError, match="import each other"):
        bundle_scripts("a.js", files.get)


def test_style_sheets_keep_their_order_and_their_media():
    files = {
        "css/site.css": '@import "a.css";\n@import "b.css" print;',
        "css/a.css": "a {}",
        "css/b.css": "b {}",
    }

    assert bundle_styles("css/site.css", files.get) == "a {}\n@media print {\nb {}}"


def test_a_sheet_from_another_folder_keeps_its_pictures():
    files = {"css/site.css": '@import "../journey/a.css";', "journey/a.css": 'url("backs/dots.svg")'}

    assert bundle_styles("css/site.css", files.get) == 'url("../journey/backs/dots.svg")'
