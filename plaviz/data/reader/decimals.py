"""Chooses the decimal mark. A column's own cells decide; where they can't, the other columns do."""

from collections import Counter

from plaviz.data.reader.columns import Column
from plaviz.data.reader.options import DecimalMark, Separator
from plaviz.data.reader.remarks import Remarks, quoted, some


def choose_marks(
    columns: list[Column], separator: Separator | None, remarks: Remarks
) -> tuple[DecimalMark, dict[str, DecimalMark]]:
    """The file's mark, and the mark of each of these number columns."""
    proofs = Counter(mark for column in columns for mark in column.numbers.proven)
    if len(proofs) == 2:
        with_comma = [quoted(column.name) for column in columns if "comma" in column.numbers.proven]
        remarks.warnings.append(
            f"The file has decimal points, and also decimal commas, in {some(with_comma)}. Both were read as "
            "decimal marks. To allow only one, set the decimal mark."
        )
    file_mark: DecimalMark = "comma" if proofs["comma"] > proofs["point"] else "point"
    marks: dict[str, DecimalMark] = {}
    guessed = []
    for column in columns:
        proven, ambiguous = column.numbers.proven, column.numbers.ambiguous()
        marks[column.name] = next(iter(proven)) if len(proven) == 1 else file_mark
        if len(proven) == 1 or not ambiguous.any():
            continue
        index = int(ambiguous.argmax())
        has_point = "." in column.cells[index].as_py()
        if has_point and separator in ("comma", None):  # as such files, and a workbook's numbers, have it
            marks[column.name] = "point"
        elif len(proofs) != 1:
            if separator == "semicolon" and not has_point and not proofs:
                file_mark = marks[column.name] = "comma"
            guessed.append((column, index))

    if guessed:
        column, index = guessed[0]
        names = some([quoted(column.name) for column, _ in guessed])
        value = column.numbers.values(marks[column.name])[index]
        remarks.warnings.append(
            f"In {names}, the mark could be decimal or separate thousands: {column.describe(index)} was read "
            f"as {value:g}. If that is wrong, set the decimal mark."
        )
    return file_mark, marks
