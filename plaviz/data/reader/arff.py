"""Weka's ARFF, and KEEL's variant of it. SciPy's reader refuses sparse rows, string attributes and accents."""

import re

from plaviz.data.reader.checks import check_shape, column_names
from plaviz.data.reader.delimited import lines_of
from plaviz.data.reader.layout import Layout
from plaviz.data.reader.messages import Remarks, quoted
from plaviz.data.reader.options import Kind
from plaviz.data.reader.rows import gather, in_blocks
from plaviz.errors import InputError

BEGINNING = re.compile(r"(?:\s*+[%#].*+)*+\s*+@(?:relation|attribute)\s", re.IGNORECASE)
QUOTED = r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+\""""
ATTRIBUTE = re.compile(rf"\s*@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
VALUE = re.compile(rf"{QUOTED}|%.*|[^,\s{{}}]+")  # or a comment
WEIGHT = re.compile(r",[ \t]*+\{[ \t]*+[0-9.eE+-]++[ \t]*+\}[ \t]*+(?:%.*)?$", re.MULTILINE)
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
CATEGORY = re.compile(rf"{QUOTED}|[^,\s{{}}](?:[^,{{}}]*[^,\s{{}}])?")


def read_arff(text: str, remarks: Remarks) -> Layout:
    lines = ((number, line.strip()) for number, line in enumerate(lines_of(text), start=1))
    names, orders, kinds, zeros = [], {}, dict[str, Kind](), []
    for _, line in lines:
        if line.lower().startswith("@data"):
            break
        if attribute := ATTRIBUTE.match(line):
            name, declared = _unquote(attribute[1]), attribute[2]
            names.append(name)
            check_shape(0, len(names))
            if declared.startswith("{"):
                orders[name] = tuple(map(_unquote, CATEGORY.findall(declared.rpartition("}")[0])))
            kinds[name] = "number" if declared.lower().startswith(("numeric", "real", "integer")) else "category"
            zeros.append((orders.get(name) or "0")[0])  # what a sparse row leaves out: 0, or the first category
    body = ((number, line) for number, line in lines if line[:1] not in "%")
    rows = gather(in_blocks((number, _cells(WEIGHT.sub("", line), number, zeros)) for number, line in body))
    if WEIGHT.search(text):
        remarks.warnings.append("The file gives some examples a weight, in braces. Those weights aren't used.")
    if not len(rows):
        raise InputError("The ARFF file is empty: it has no rows below a line “@data”.")
    columns = {name: rows.column(at) for at, name in enumerate(column_names(dict(enumerate(names))))}
    return Layout(columns, kinds=kinds, orders=orders)


def _cells(line: str, number: int, zeros: list[str]) -> list[str]:
    cells = line.split(",")  # enough for most lines, and right where a value is empty or has spaces without quotes
    if len(cells) != len(zeros) or re.search("""['"{%]""", line):
        values = [_unquote(value) for value in VALUE.findall(line) if value[0] != "%"]
        cells = values if len(values) == len(zeros) or line[0] == "{" else [_unquote(cell.strip()) for cell in cells]
    if line.startswith("{"):  # a sparse row, such as {0 1.5, 3 red}
        indices, values, cells = cells[::2], cells[1::2], list(zeros)
        if len(indices) != len(values) or not all(
            re.fullmatch("[0-9]{1,9}", i) and int(i) < len(zeros) for i in indices
        ):
            raise InputError(f"Line {number} must pair each value with an attribute's number, counted from 0.")
        for index, value in zip(indices, values, strict=True):
            cells[int(index)] = value
    if len(cells) != len(zeros):
        raise InputError(f"Line {number} ({quoted(line)}) must have a value for each of {len(zeros)} attributes.")
    return cells


def _unquote(value: str) -> str:
    if not (value[:1] in "'\"" and value[:1] == value[-1:]):
        return value
    return re.sub(r"\\(.)", lambda escaped: ESCAPES.get(escaped[1], escaped[1]), value[1:-1]).strip()
