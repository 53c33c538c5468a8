"""Orange's .tab: below the names, a line of kinds and one of roles; or both as letters before each name."""

import re

from plaviz.data.reader.checks import column_names
from plaviz.data.reader.layout import Layout, check_widths
from plaviz.data.reader.options import Kind
from plaviz.data.reader.rows import Rows

_KINDS: dict[str, Kind] = dict.fromkeys(("c", "continuous", "numeric", "n"), "number")
_KINDS |= dict.fromkeys(("d", "discrete", "categorical", "s", "string", "text", "t", "time"), "category")
_FLAGGED = re.compile(r"([cmiw][CDST]?|[CDST][cmiw]?)#(\S.*)")
_TARGET, _UNUSED = {"class", "c"}, {"meta", "m", "ignore", "i", "weight", "w"}


def read_orange(rows: Rows) -> Layout | None:
    """None if these aren't such rows. A kind may also be the list of a column's categories."""
    if len(rows) > 1 and any(map(_FLAGGED.fullmatch, rows.row(0))) and not any(map(_FLAGGED.fullmatch, rows.row(1))):
        parts = [
            (flagged[1], flagged[2]) if (flagged := _FLAGGED.fullmatch(cell)) else ("", cell) for cell in rows.row(0)
        ]
        written = ["".join(filter(str.isupper, flags)).lower() for flags, _ in parts]
        return _layout(
            rows[1:], [name for _, name in parts], written, [set(filter(str.islower, flags)) for flags, _ in parts]
        )
    if len(rows) < 3 or rows.lines[:2].tolist() != [1, 2]:
        return None
    names, written = rows.row(0), rows.row(1)
    flags = rows.row(2) if rows.lines[2] == 3 else [""]
    roles = [set(re.sub(r"\S+=(\\ |\S)*", "", flag).split()) for flag in flags]
    has_kinds = any(kind in _KINDS for kind in written) and all(
        not kind or kind in _KINDS or " " in kind for kind in written
    )
    # A table of the letters c and d has neither an empty role nor a whole word there.
    has_roles = all(role <= _TARGET | _UNUSED for role in roles) and any(len(flag) != 1 for flag in flags)
    if not (has_kinds and has_roles and len(body := rows[rows.lines > 3])):
        return None
    return _layout(body, names, written, roles)


def _layout(body: Rows, names: list[str], written: list[str], roles: list[set[str]]) -> Layout:
    check_widths(body, len(names))
    names = column_names(dict(enumerate(names)))
    by_name, orders = dict(zip(names, roles, strict=False)), dict[str, tuple[str, ...]]()
    for name, kind in zip(names, written, strict=False):
        if " " in kind:
            orders[name] = tuple(each.replace("\\ ", " ") for each in re.split(r"(?<!\\) ", kind))
    return Layout(
        {name: body.column(position) for position, name in enumerate(names)},
        orders=orders,
        kinds={name: _KINDS.get(kind, "category") for name, kind in zip(names, written, strict=False) if kind},
        target=next((name for name, role in by_name.items() if role & _TARGET), None),
        unused=tuple(name for name, role in by_name.items() if role & _UNUSED),
    )
