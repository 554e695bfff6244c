"""The one script that pages carry themselves, since it is for when no other can be loaded."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

SOURCE = (Path(__file__).resolve().parents[1] / "games/web/static/js/fallback.js").read_text(encoding="utf-8")
CSP_HASH = f"'sha256-{b64encode(sha256(SOURCE.encode()).digest()).decode()}'"
