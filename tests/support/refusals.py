import pytest

from games.lib.refusals import Refusal


def refused(code, saying=""):
    return pytest.raises(Refusal, check=lambda refusal: refusal.code == code and saying in refusal.message)
