"""The site's help: two short walks. `bin/pictures` takes their pictures, and copies them into the manual."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Step(NamedTuple):
    picture: str
    title: StrOrPromise
    text: StrOrPromise


class Walk(NamedTuple):
    title: StrOrPromise
    steps: list[Step]


WALKS = {
    "first-evening": Walk(
        _("A family's first evening"),
        [
            Step(
                "wifi",
                _("Get the phones in"),
                _(
                    "On the computer that runs the site, open your menu and choose Your site. Let in the "
                    "Wi-Fi, and point a phone's camera at the first code. If the phone cannot find that "
                    "address, use the second code."
                ),
            ),
            Step(
                "family",
                _("Make your family"),
                _(
                    "Choose Family or class in your menu, type your children's first names, and tick that"
                    " this is a family. Each child gets a login card. They will meet only the people whom"
                    " you let in."
                ),
            ),
            Step(
                "slap",
                _("Let each child learn"),
                _(
                    "Tap a child on your family's page, and let them play on this device. They tap their "
                    "face, and then Play. The first game needs no reading, and cannot be lost. To be "
                    "yourself again, tap your own face and give your password."
                ),
            ),
            Step(
                "room",
                _("Play together"),
                _(
                    "Open Our table on your family's page, and take a seat. The others see on their home "
                    "page that you are waiting. Up to four can share one tablet: tap their faces in the "
                    "waiting room."
                ),
            ),
            Step(
                "visitor",
                _("Let a grandparent in"),
                _(
                    "Show them the code of your table, or send its link. They type a name, and you are "
                    "asked whether to let them in. For someone who lives elsewhere, first choose Invite "
                    "someone far away under Your site."
                ),
            ),
        ],
    ),
    "first-lesson": Walk(
        _("A teacher's first lesson"),
        [
            Step(
                "class",
                _("Make your class"),
                _(
                    "Log in, or sign up by the link from whoever runs the site. Choose Family or class in"
                    " your menu, paste the children's first names, and start a lesson. The children need "
                    "no passwords and no email addresses."
                ),
            ),
            Step(
                "code",
                _("Show the code"),
                _(
                    "The page that opens is your board. Put it on the projector. Each child scans the "
                    "code, or types it, and you can see whose face is still missing. The code lasts ten "
                    "minutes, and you can show a new one."
                ),
            ),
            Step(
                "names",
                _("Each child taps their name"),
                _(
                    "This is what a child sees. If there are too few tablets, up to four children can tap"
                    " their names at the same one. In a first lesson, press Everyone learn first on your "
                    "board, and the site teaches them the game."
                ),
            ),
            Step(
                "board",
                _("Deal the cards"),
                _(
                    "The site seats everyone, and deals again as tables finish. Pause all stops every "
                    "table when you need to speak. A child who comes late waits until you let them in."
                ),
            ),
            Step(
                "needs",
                _("Help those who need it"),
                _(
                    "On your class's page, Needs can give a child more time, larger print, or a slap "
                    "without racing. It follows them to every table, and their classmates are not told."
                ),
            ),
            Step(
                "praise",
                _("End the lesson"),
                _(
                    "The board praises every child, and they are all logged out, so the tablets are ready"
                    " for the next class. Next week, Start a lesson is on your home page."
                ),
            ),
        ],
    ),
}
