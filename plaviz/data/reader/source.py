"""From a path or a file to bytes, and from bytes to text."""

import io
import os
import re
import unicodedata
from pathlib import Path
from typing import IO

import charset_normalizer

from plaviz.data.reader.checks import check_file_size
from plaviz.data.reader.remarks import Remarks, quoted
from plaviz.errors import InputError

Source = str | os.PathLike[str] | IO[bytes] | IO[str]

# In order of preference. A few accents can't tell code pages apart, so only the commonest is a candidate.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
OTHER_FORMATS = {
    "a PDF": r"%PDF-",
    "a web page or XML": r"(?i)\s*<(!doctype|html|\?xml)",
    "rich text": r"\{\\rtf",
    "JSON": r'\s*(\[\s*)?(\{\s*"[^"\n]*"\s*:|\[\s*\[)',
}
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19]")
NOT_TEXT = (
    "The file is binary, or text in an unknown encoding. "
    "Save the table as CSV in UTF-8 or as xlsx, or set the encoding."
)


def load_bytes(path_or_file: Source) -> bytes:
    """The content of a path, or the rest of an open file. Text is returned as UTF-8."""
    if isinstance(path_or_file, str | os.PathLike):
        path = Path(os.path.expanduser(path_or_file))
        if os.path.isdir(path):
            raise InputError(f"{path} is a folder. Name the table's file inside it.")
        try:
            check_file_size(path.stat().st_size)
            with path.open("rb") as file:
                return load_bytes(file)
        except OSError as error:
            raise InputError(f"The file {path} can't be read: {error.strerror}.") from error

    if not hasattr(path_or_file, "read"):
        raise InputError(f"A table can't be read from a {type(path_or_file).__name__}. Give a path or an open file.")
    if path_or_file.seekable() and not isinstance(path_or_file, io.TextIOBase):
        start = path_or_file.tell()
        check_file_size(path_or_file.seek(0, os.SEEK_END) - start)
        path_or_file.seek(start)
    content = io.BytesIO()
    try:
        while piece := path_or_file.read(2**20):  # in pieces, because a pipe doesn't tell its size
            content.write(piece.encode() if isinstance(piece, str) else piece)
            check_file_size(content.tell())
    except UnicodeError as error:
        raise InputError("The file was opened in the wrong encoding. Open it in binary mode.") from error
    return content.getvalue()


def decode(content: bytes, encoding: str | None, remarks: Remarks) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    if encoding is None:
        # A table is not prose, so no amount of odd punctuation may rule an encoding out.
        matches = charset_normalizer.from_bytes(
            content, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False
        )
        if not matches:
            raise InputError(NOT_TEXT)
        match = min(matches, key=lambda match: ENCODINGS.index(match.encoding))
        text, encoding = str(match), match.encoding.replace("_", "-")
        if encoding == "cp1252":
            (remarks.warnings if match.chaos > 0.2 else remarks.notes).append(
                "The text was read as Western European (cp1252). If letters look wrong, set the encoding."
            )
    else:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError as error:
            line = content.count(b"\n", 0, error.start) + 1
            raise InputError(f"Line {line} is not {encoding} text. Set another encoding.") from error
        except (LookupError, ValueError) as error:
            raise InputError(f"The encoding {quoted(encoding)} is unknown. Try utf-8 or cp1252.") from error
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")  # DOS programs end a file with Ctrl-Z
    for name, beginning in OTHER_FORMATS.items():
        if re.match(beginning, text[:2000]):
            raise InputError(f"The file is {name}, not a table. Save or download the table as CSV or xlsx.")
    if len(CONTROL_CHARACTER.findall(text[:2000])) > max(1, len(text[:2000]) / 50):
        raise InputError(NOT_TEXT)
    if "\x00" in text:
        line = text.count("\n", 0, text.index("\x00")) + 1
        raise InputError(f"Line {line} has a zero byte, so the file is binary or damaged. Save it again.")
    return unicodedata.normalize("NFC", text), encoding  # macOS may store an accent apart from its letter
