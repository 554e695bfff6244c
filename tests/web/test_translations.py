import re

import pytest
from django.utils import translation

from tools import translations

SOURCES = sorted(translations.LOCALE.glob("*.po"))


@pytest.fixture(scope="module", params=SOURCES, ids=lambda path: path.stem)
def catalogue(request):
    return translations.updated(request.param)


def test_every_sentence_is_translated(catalogue):
    assert len(catalogue) > 400
    assert translations.untranslated(catalogue) == []


def test_each_language_has_a_catalogue(settings):
    assert {path.stem for path in SOURCES} == dict(settings.LANGUAGES).keys() - {"en"}


def test_the_server_picks_the_plural_form_that_cldr_does(catalogue):
    language = str(catalogue.locale)
    forms = dict(
        zip(translations.plural_categories(language), catalogue["%(cards)s card"].string, strict=True)
    )

    with translation.override(language):
        for count in range(200):
            picked = translation.ngettext("%(cards)s card", "%(cards)s cards", count)
            assert picked == forms[catalogue.locale.plural_form(count)], count


def test_the_compiled_catalogues_are_up_to_date(catalogue):
    stale = [
        path.name
        for path, content in translations.compiled(catalogue).items()
        if path.read_bytes() != content
    ]

    assert stale == [], "Run bin/translate."


def test_translations_keep_their_placeholders_and_markup(catalogue):
    def parts(text):
        return set(re.findall(r"%(?:\(\w+\))?[sd]|<[^>]+>", text))

    for message in catalogue:
        if message.id:
            english = message.id[1] if message.pluralizable else message.id
            for form in message.string if message.pluralizable else [message.string]:
                assert parts(form) == parts(english), english


async def test_errors_come_in_the_callers_language_on_both_transports(anyone):
    match, (host, _) = await anyone.table(2)
    host.headers["Accept-Language"] = "hy-AM,hy;q=0.9,en;q=0.5"
    stale = "Խաղն առաջ է գնացել։ Նորից նայիր։"

    assert (await host.act(match, 9, {"type": "draw"})).body["error"]["message"] == stale
    async with host.socket(match) as socket:
        assert (await socket.act({"type": "draw"}, version=9))["message"] == stale


async def test_a_chosen_language_beats_the_browsers_and_follows_the_player(new_visitor):
    phone, tablet = await new_visitor(), await new_visitor(**{"Accept-Language": "en"})
    await phone.sign_up()
    await phone.submit("/language/", language="hy", next="/")

    page = await tablet.log_in((await phone.api("/me"))["name"])

    assert '<html lang="hy" dir="ltr"' in page.text
