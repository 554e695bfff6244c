from typing import Any

from django.utils.translation import gettext_lazy as _

from games.matches.forms.house_rules import HouseRulesForm, number_radios


class LessonOptionsForm(HouseRulesForm):
    table_size = number_radios(
        _("Most children at a table"),
        [(number, number) for number in range(2, 7)],
        4,
        help_text=_("3 or 4 is best. With two there is no slap race."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields(["table_size"])
        self.fields["preset"].help_text = _("Quick deals five cards. Wild turns on every special rule.")
