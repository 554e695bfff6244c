"""All that the log can say. An entry stores the key, and is read in the reader's language."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Deed(models.TextChoices):
    # A sanction's key is its kind.
    WARN = "warn", _("Warned %(player)s")
    MUTE = "mute", _("Muted %(player)s until %(day)s")
    RENAME = "rename", _("Gave a new name to %(player)s")
    SUSPEND = "suspend", _("Suspended %(player)s until %(day)s")
    BAN = "ban", _("Banned %(player)s")
    REMOVE = "remove", _("Took %(player)s out of a match")
    LIFT = "lift", _("Took back a decision about %(player)s: %(kind)s")
    TURN_DOWN_APPEAL = "turn_down_appeal", _("Turned down the appeal of %(player)s: %(kind)s")
    RESOLVE_REPORT = "resolve_report", _("Decided a report about %(player)s: %(kind)s")

    ABORT_MATCH = "abort_match", _("Aborted a match")
    VOID_MATCH = "void_match", _("Voided the result of a match")
    END_TOURNAMENT = "end_tournament", _("Ended the tournament %(text)s")

    APPOINT = "appoint", _("Appointed %(player)s as a moderator")
    DISMISS = "dismiss", _("Dismissed %(player)s as a moderator")
    RESET_SECOND_FACTOR = "reset_second_factor", _("Removed the second factor of %(player)s")
    ADD_PLAYER = "add_player", _("Made an account for %(player)s")
    CHANGE_PLAYER = "change_player", _("Changed the account of %(player)s")
    SET_PASSWORD = "set_password", _("Set a new password for %(player)s")
    HAND_BACK = "hand_back", _("Made a link that logs in as %(player)s")

    NEW_CARD = "new_card", _("Made a new login card for %(player)s")
    NEW_CARDS = "new_cards", _("Made new login cards for everyone in %(group)s")
    MOVE_CHILD = "move_child", _("Moved %(player)s out of %(group)s")
    DELETE_CHILD = "delete_child", _("Deleted the account of a child of %(group)s")

    SIGN_UP = "sign_up", _("Signed up with invitation %(text)s")
    SIGN_UP_FOR_GROUP = "sign_up_for_group", _("Signed up to join %(group)s")
    JOIN_GROUP = "join_group", _("Joined %(group)s to play")
    MANAGE_GROUP = "manage_group", _("Joined %(group)s to look after it")
    INVITE_SUBSTITUTE = "invite_substitute", _("Let a substitute teach %(group)s on %(day)s")
    START_YEAR = "start_year", _("Started a new year for %(group)s")
    ARCHIVE_GROUP = "archive_group", _("Archived %(group)s")
    BRING_BACK_GROUP = "bring_back_group", _("Brought back %(group)s")
    DELETE_GROUP = "delete_group", _("Deleted %(group)s")

    SET_UP = "set_up", _("Set up the site")
    CHANGE_SETTINGS = "change_settings", _("Changed the site's settings")
    MAKE_INVITATION = "make_invitation", _("Made invitation %(text)s")
    WITHDRAW_INVITATION = "withdraw_invitation", _("Revoked invitation %(text)s")
    OPEN_WIFI = "open_wifi", _("Let in the Wi-Fi")
    CLOSE_WIFI = "close_wifi", _("Shut out the Wi-Fi")
    OPEN_TUNNEL = "open_tunnel", _("Opened the site at %(text)s")
    CLOSE_TUNNEL = "close_tunnel", _("Closed the site at %(text)s")
    DOWNLOAD_BACKUP = "download_backup", _("Downloaded the backup %(text)s")
    RESTORE_BACKUP = "restore_backup", _("Restored the backup of %(text)s")
    RUN_COMMAND = "run_command", _("Ran the command %(text)s")


# When one of these is done to a managed child, the adults of their group are told.
NEWS_FOR_ADULTS = (
    Deed.WARN, Deed.MUTE, Deed.RENAME, Deed.SUSPEND, Deed.BAN, Deed.REMOVE, Deed.LIFT, Deed.TURN_DOWN_APPEAL,
    Deed.CHANGE_PLAYER, Deed.SET_PASSWORD, Deed.HAND_BACK, Deed.NEW_CARD,
)  # fmt: skip
# So too for these, which name the group, since the child may have left it.
NEWS_BY_GROUP = Deed.NEW_CARDS, Deed.MOVE_CHILD, Deed.DELETE_CHILD
