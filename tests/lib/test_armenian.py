import pytest

from games.lib import armenian


@pytest.mark.parametrize(
    ("written", "joined"),
    [("Արջուկ-ը", "Արջուկը"), ("Անի-ը", "Անին"), ("Կատու-ը", "Կատուն"), ("Leo-ը", "Leo-ը")],
)
def test_the_article_joins_an_armenian_name(written, joined):
    assert armenian.join_articles(written) == joined


def test_on_a_page_what_people_typed_stays_as_it_is():
    page = "<bdi>Արջուկ</bdi>-ը <p>Արջուկ-ը</p>"

    assert armenian.join_articles_to_marked_names(page) == "<bdi>Արջուկ</bdi>ը <p>Արջուկ-ը</p>"
