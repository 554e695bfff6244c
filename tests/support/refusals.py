import pytest

from games.refusal import Refusal


def refused(code, saying=""):
    return pytest.raises(Refusal, check=lambda refusal: refusal.code == code and saying in refusal.message)
