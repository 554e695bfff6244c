from games.accounts.models.logins import (
    GUESTS_CAN_RETURN_FOR,
    Device,
    Login,
    LoginLink,
    Session,
    Token,
)
from games.accounts.models.players import (
    BOT_SPEEDS,
    NAME_TAKEN,
    THEMES,
    Block,
    Player,
    Separation,
    avoided_by,
    by_shown_name,
    with_name_like,
)
from games.accounts.models.requests import RateLimitCounter, SentForm, ShownSecret
from games.accounts.models.site import SignupInvitation, SiteSettings
