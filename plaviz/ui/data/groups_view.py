"""Which rows stay together in a split."""

from contextlib import suppress

from plaviz.data.groups import COPIES, NONE
from plaviz.errors import InputError
from plaviz.ui.data.column_choices import candidates
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets.controls import select
from plaviz.ui.widgets.setting_controls import labelled


def show(visitor: Visitor) -> None:
    runner, settings = visitor.runner, visitor.settings
    if settings.dataset != "file" and not settings.groups:
        return
    with suppress(InputError):  # the page says what is wrong
        options, titles = ["", NONE, COPIES, *candidates(runner, settings)], {NONE: "None", COPIES: "Copies of a row"}
        if settings.groups:
            titles[""] = "Automatic"
        else:
            found = groups.by if (groups := runner.groups(settings)) else NONE
            titles[""] = f"Auto: {titles[found].lower() if found in titles else found}"
        look = labelled("groups") | {"title_of": lambda option: titles.get(option, option), "width": 260}
        select(
            visitor,
            "groups",
            list(dict.fromkeys(options)),
            settings.groups or "",
            lambda by: visitor.change(groups=by),
            **look,
        )
