"""What a file is, by its first bytes."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from zipfile import ZipFile

from plaviz.data.reader import arrays, structured, workbook
from plaviz.data.reader.parts import Part
from plaviz.errors import InputError

# Also after a code fence or a title, so that the message can name that line.
JSON = re.compile(r'\s*(```.*\n|.*\n(?=\s*[\[{]\s*\n))?\s*((\[\s*)?(\{\s*"[^"\n]*"\s*:|\[\s*\[)|\[\s*\[)')
_WITH_PARTS: dict[bytes, tuple[str, Callable[[bytes], list[Part]]]] = {
    rb"\x93NUMPY": ("NumPy", arrays.in_npy),
    rb"MATLAB \d\.\d MAT-file": ("MATLAB", arrays.in_matlab),
    rb"([\0-\x34]\0{3}.{8}[\0\x01]\0{3}.\0{3}|\0\0[\x03\x04].{9}\0{3}[\0\x01]\0{3}.)[A-Za-z]": (
        "MATLAB",
        arrays.in_matlab,
    ),
    rb"PAR1\x15": ("Parquet", structured.in_parquet),
    rb"RD[XA][23]\n|X\n\0\0\0": ("R", structured.in_r_data),
    rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01\0": ("Stata", structured.in_stata),
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": ("workbook", workbook.in_workbook),
}
_SAVE = "Save or download the table as CSV or xlsx."
_BY_BEGINNING = {
    rb"%PDF-": f"a PDF, not a table. {_SAVE}",
    rb"(?i)\s*<(!doctype|html|\?xml)": f"a web page or XML, not a table. {_SAVE}",
    rb"\{\\rtf": f"rich text, not a table. {_SAVE}",
    rb"MATLAB 7\.\d MAT-file": "in MATLAB's format 7.3. Save it again with save('data.mat', 'X', 'y', '-v7').",
    rb"\x89HDF": f"in the format HDF5. {_SAVE}",
    rb"\x80[\x02-\x05]": f"a Python pickle, which could run code. {_SAVE}",
    rb"\$FL[23]": f"an SPSS file. {_SAVE}",
    rb"SQLite format": f"a database. {_SAVE}",
    rb"\x89PNG|\xd8\xff[\xe0\xe1]|GIF8[79]a": f"a picture, not a table. {_SAVE}",
    rb"Rar!\x1a|7z\xbc\xaf": "an archive of a kind that plaviz can't open. Unpack it.",
}
_UNREADABLE = {
    "workbook": "The workbook is damaged, has a password, or holds a date or duration out of range. Open it in a "
    "spreadsheet program, and save it again as xlsx or CSV.",
    "R": "The R file is damaged, or holds more than data, such as a model or a function. In R, save the table alone: "
    'saveRDS(table, "table.rds").',
}
_BY_PART = {"word/document.xml": "a Word document", "ppt/presentation.xml": "a PowerPoint presentation"}
_BY_TYPE = {b"opendocument.text": "a Writer document", b"opendocument.presentation": "an Impress presentation"}


def refuse_other_formats(content: bytes) -> None:
    beginning = content[:2000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff")
    for pattern, what in _BY_BEGINNING.items():
        if re.match(pattern, beginning):
            raise InputError(f"The file is {what}")
    documents = [what for kind, what in _BY_TYPE.items() if content.startswith(b"PK") and kind in content[:100]]
    if content.startswith(b"PK\x03\x04"):
        documents += [what for part, what in _BY_PART.items() if part.encode() in content]
    elif content.startswith(b"\xd0\xcf\x11\xe0") and "WordDocument".encode("utf-16-le") in content:
        documents += [] if "Workbook".encode("utf-16-le") in content else ["a Word document"]
    if documents:
        raise InputError(
            f"The file is {documents[0]}, not a table. Copy the table out of it, and paste it or save it as CSV."
        )


def is_npz(archive: ZipFile) -> bool:
    return bool(archive.namelist()) and all(name.endswith(".npy") for name in archive.namelist())


def binary_format(content: bytes) -> tuple[str, Callable[[bytes], list[Part]]] | None:
    """Its name, and how to find its parts."""
    if content.startswith(b"PK\x03\x04") and is_npz(ZipFile(io.BytesIO(content))):
        return "NumPy", arrays.in_npz
    return next((found for start, found in _WITH_PARTS.items() if re.match(start, content, re.DOTALL)), None)


@contextmanager
def faults_of(kind: str) -> Iterator[None]:
    """Each library has errors of its own. A panic in calamine, which is written in Rust, is no Exception."""
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except MemoryError as error:
        raise InputError("Reading the file takes more memory than is free. Keep fewer rows or columns.") from error
    except BaseException as error:
        usual = f"The {kind} file is damaged, or holds something other than a plain table. {_SAVE}"
        raise InputError(_UNREADABLE.get(kind, usual)) from error
