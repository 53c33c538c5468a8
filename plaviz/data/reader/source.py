"""From a path or a file to bytes, and from bytes to text."""

import io
import os
import re
from pathlib import Path
from typing import IO

import charset_normalizer

from plaviz.data.reader.checks import check_file_size
from plaviz.data.reader.remarks import Remarks, quoted
from plaviz.errors import InputError

Source = str | os.PathLike[str] | IO[bytes] | IO[str]

# A few accents can't tell one code page from another, so only the commonest is a candidate.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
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
        match = charset_normalizer.from_bytes(
            content, cp_isolation=ENCODINGS, threshold=100, preemptive_behaviour=False
        ).best()
        if match is None:
            raise InputError(NOT_TEXT)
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
    if "\x00" in text or len(CONTROL_CHARACTER.findall(text[:2000])) > len(text[:2000]) / 50:
        raise InputError(NOT_TEXT)
    return text, encoding
