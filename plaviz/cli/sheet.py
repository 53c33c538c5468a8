"""`plaviz sheet`."""

from os.path import realpath
from pathlib import Path

from plaviz.cli.output import web_page_path, write
from plaviz.errors import InputError, Progress
from plaviz.export.sheet_files import sheets_page
from plaviz.export.tables import to_csv
from plaviz.sheets.sheets import SheetOrder, make_sheets
from plaviz.words import count_of


def write_sheets(order: SheetOrder, address: str, output: str, key: str | None, progress: Progress) -> str:
    """Returns what to tell the user."""
    page = web_page_path(output)
    solutions, key_path = (
        page.with_name(f"{page.stem}-solutions.html"),
        Path(key or page.with_name(f"{page.stem}-key.csv")),
    )
    if realpath(key_path) in map(realpath, (page, solutions)):
        raise InputError("The key would overwrite a web page. Give --key another name.")
    if key_path.suffix.lower() in (".xlsx", ".xls", ".ods", ".pdf", ".html"):
        raise InputError(f"The key is a CSV file, so name it “{key_path.stem}.csv”.")
    sheets = make_sheets(order, address, progress)
    write(page, sheets_page(sheets, progress))
    write(solutions, sheets_page(sheets, progress, with_solutions=True))
    write(key_path, to_csv(sheets.key()))
    return f"Wrote {count_of(order.students, 'sheet')} to {page}, the solutions to {solutions}, the key to {key_path}."
