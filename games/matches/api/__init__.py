"""A match's calls, and its socket."""

from ninja import Router

from games.matches.api import calls, pacing

router = Router()
router.add_router("", calls.router)
router.add_router("", pacing.router)
