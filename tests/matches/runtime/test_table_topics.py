import pytest

from games.matches.runtime import table_topics
from tests.support.tables import Sitting


@pytest.mark.parametrize(("visibility", "is_told"), [("public", True), ("private", False)])
def test_the_lobby_hears_only_of_tables_that_it_lists(visibility, is_told):
    table = Sitting(2, visibility=visibility).table

    assert ("lobby:" in table_topics.of_change(None, table, ())) == is_told
