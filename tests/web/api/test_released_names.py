import json

from games.web.api.root import api
from tests.support.server import ROOT


def test_the_openapi_document_keeps_every_released_name():
    """A generated client is written against them."""
    released = json.loads((ROOT / "tests/fixtures/openapi-names-1.json").read_text())

    document = api.get_openapi_schema()

    operations = {each["operationId"] for path in document["paths"].values() for each in path.values()}
    assert set(released["operations"]) <= operations
    assert set(released["schemas"]) <= document["components"]["schemas"].keys()
