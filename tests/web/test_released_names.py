import json

import pytest

from games.web.api.root import api
from tests.support.server import ROOT


@pytest.mark.parametrize("release", [1, 2])
def test_the_openapi_document_keeps_every_released_name(release):
    """A generated client is written against them."""
    released = json.loads((ROOT / f"tests/fixtures/openapi-names-{release}.json").read_text())

    document = api.get_openapi_schema()

    operations = {each["operationId"] for path in document["paths"].values() for each in path.values()}
    assert set(released["operations"]) <= operations
    assert set(released["schemas"]) <= document["components"]["schemas"].keys()
