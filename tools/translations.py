"""Extracts the site's sentences and compiles their translations, with Babel, so that nobody needs gettext."""

import io
import json
from collections.abc import Iterator
from pathlib import Path

import allauth
from babel import Locale
from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.plural import to_gettext
from django.utils.translation.template import templatize

ROOT = Path(__file__).resolve().parent.parent
LOCALE = ROOT / "games" / "locale"
_KEYWORDS = {**DEFAULT_KEYWORDS, "gettext_lazy": None, "gettext_noop": None, "ngettext_lazy": (1, 2)}
_ALLAUTH = Path(allauth.__file__).parent / "templates" / "account"
_ALLAUTH_MESSAGES = (
    "email_confirmation_*",
    "email_confirmed",
    "email_deleted",
    "password_changed",
    "primary_email_set",
)
_HEADER_COMMENT = (
    "# Model-translated, and no native speaker has checked it. docs/translating.md has the glossary."
)
_HEADERS = {
    "Project-Id-Version": "swapsite 1",
    "Report-Msgid-Bugs-To": "none",
    "POT-Creation-Date": "2026-12-25 00:00+0000",  # Fixed, so that the same sentences give the same files.
    "PO-Revision-Date": "2026-12-25 00:00+0000",
    "Last-Translator": "a language model",
    "Language-Team": "none",
}

Sentence = str | tuple[str, str]


def sentences_in(path: Path) -> Iterator[Sentence]:
    text = path.read_text()
    if path.suffix not in (".py", ".js"):
        text = "\n".join(line.strip() for line in templatize(text).splitlines())
    method = "javascript" if path.suffix == ".js" else "python"
    for _line, sentence, *_rest in extract(
        method, io.BytesIO(text.encode()), _KEYWORDS, options={"parse_template_string": True}
    ):
        yield sentence


def in_scripts() -> set[Sentence]:
    return {sentence for path in (ROOT / "games").rglob("*.js") for sentence in sentences_in(path)}


def everywhere() -> set[Sentence]:
    paths = [
        *(ROOT / "games").rglob("*.py"),
        *(ROOT / "templates").rglob("*.*"),
        *(path for name in _ALLAUTH_MESSAGES for path in _ALLAUTH.glob(f"messages/{name}.txt")),
    ]
    return in_scripts() | {sentence for path in paths for sentence in sentences_in(path)}


def plural_categories(language: str) -> list[str]:
    """Those of CLDR that whole numbers fall in, in the order of a catalogue's forms."""
    used = set(map(Locale.parse(language).plural_form, range(1000)))
    return [each for each in ("zero", "one", "two", "few", "many", "other") if each in used]


def plural_forms(language: str) -> str:
    """CLDR's rule as a gettext header. The last form is for all the numbers that are left."""
    rules = Locale.parse(language).plural_form.rules
    return to_gettext({each: rules[each] for each in plural_categories(language)[:-1]})


def updated(path: Path) -> Catalog:
    """The catalogue with just the sentences that the source has now."""
    with path.open("rb") as source:
        old = pofile.read_po(source, locale=path.stem)
    new = Catalog(old.locale, header_comment=_HEADER_COMMENT, project="swapsite", fuzzy=False)
    new.mime_headers = [*_HEADERS.items(), ("Plural-Forms", plural_forms(path.stem))]
    for sentence in sorted(everywhere(), key=lambda each: (each,) if isinstance(each, str) else each):
        known = old.get(sentence if isinstance(sentence, str) else sentence[0])
        is_known = known and known.id == sentence
        new.add(
            sentence,
            known.string if is_known else None if isinstance(sentence, str) else ("",) * new.num_plurals,
        )
    return new


def compiled(catalogue: Catalog) -> dict[Path, bytes]:
    language, wanted = str(catalogue.locale), in_scripts()
    po, mo = io.BytesIO(), io.BytesIO()
    pofile.write_po(po, catalogue, width=0, no_location=True)
    mofile.write_mo(mo, catalogue)
    categories = [*plural_categories(language)[:-1], "other"]
    for_browser = dict(
        (each.id[0], dict(zip(categories, each.string, strict=True)))
        if each.pluralizable
        else (each.id, each.string)
        for each in catalogue
        if each.id in wanted and each.string
    )
    return {
        LOCALE / f"{language}.po": po.getvalue(),
        LOCALE / language / "LC_MESSAGES" / "django.mo": mo.getvalue(),
        LOCALE / language / "browser.json": json.dumps(for_browser, ensure_ascii=False, indent=0).encode(),
    }


def untranslated(catalogue: Catalog) -> list[Sentence]:
    return [each.id for each in catalogue if not (all(each.string) if each.pluralizable else each.string)]


if __name__ == "__main__":
    for source in LOCALE.glob("*.po"):
        catalogue = updated(source)
        for path, content in compiled(catalogue).items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        for sentence in untranslated(catalogue):
            print(f"{source.name}: {sentence}")
