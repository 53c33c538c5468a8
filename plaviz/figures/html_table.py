"""Small tables as HTML, in which users' text stays text."""

import html
from collections.abc import Iterable, Sequence

import pandas as pd


def table_html(table: pd.DataFrame, caption: str = "", row_classes: Sequence[str] = ()) -> str:
    def cells(tag: str, values: Iterable[object]) -> str:
        return "".join(f"<{tag}>{html.escape(str(value))}</{tag}>" for value in values)

    rows = [
        f'<tr class="{style}">{cells("th", [name])}{cells("td", values)}</tr>'
        for style, name, values in zip(row_classes or [""] * len(table), table.index, table.to_numpy(), strict=True)
    ]
    head = "".join(cells("th" if title else "td", [title]) for title in [table.index.name or "", *table.columns])
    title = cells("caption", [caption]) if caption else ""
    return f'<table class="plaviz">{title}<thead><tr>{head}</tr></thead><tbody>{"".join(rows)}</tbody></table>'
