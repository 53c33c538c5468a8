"""From a path or a file to bytes, out of an archive, and from bytes to text."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import re
import unicodedata
from collections.abc import Callable
from typing import IO, Any
from zipfile import ZipFile

import chardet

from plaviz.data import limits
from plaviz.data.reader.checks import check_size, check_unpacked
from plaviz.data.reader.formats import is_npz, refuse_other_formats
from plaviz.data.reader.messages import Remarks, quoted, some
from plaviz.errors import InputError

PathOrFile = str | os.PathLike[str] | IO[bytes] | IO[str]

# With cp1251, cp932 or gb18030 in this list, chardet takes many a table with one café or Größe for one of those.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
WORKBOOK_PARTS = {"xl/workbook.xml", "content.xml"}
NO_TABLE = re.compile(r"(?i)(^|/)(\.|__MACOSX|readme|licen[cs]e|index$)|(/|\.names|\.md|\.pdf)$")
_COMPRESSED: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh.1AY": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_LIKELY_ENCODINGS = 4
_SAMPLE_BYTES = 100_000


def load_bytes(path_or_file: PathOrFile) -> bytes:
    """The content of a path, or the rest of an open file. Text is returned as UTF-8."""
    if isinstance(path_or_file, str | os.PathLike):
        if os.path.isdir(path := os.path.expanduser(path_or_file)):
            raise InputError(f"{path} is a folder. Name the table's file inside it.")
        try:
            with open(path, "rb") as file:
                return load_bytes(file)
        except OSError as error:
            raise InputError(f"The file {path} can't be read: {error.strerror}.") from error
    if not hasattr(path_or_file, "read"):
        raise InputError(f"A table can't be read from a {type(path_or_file).__name__}. Give a path or an open file.")
    if path_or_file.seekable() and not isinstance(path_or_file, io.TextIOBase):
        start = path_or_file.tell()
        check_size(path_or_file.seek(0, os.SEEK_END) - start, limits.MAX_FILE_BYTES)
        path_or_file.seek(start)
    content = io.BytesIO()
    try:
        while piece := path_or_file.read(2**20):  # in pieces, because a pipe doesn't tell its size
            content.write(piece.encode() if isinstance(piece, str) else piece)
            check_size(content.tell(), limits.MAX_FILE_BYTES)
    except UnicodeError as error:
        raise InputError("The file was opened in the wrong encoding. Open it in binary mode.") from error
    return content.getvalue()


def unpack(content: bytes, remarks: Remarks) -> bytes:
    """What a compressed file holds, or the one table of a zip archive. Anything else is returned as it is."""
    refuse_other_formats(given := content)
    try:
        archive = ZipFile(io.BytesIO(content)) if content.startswith(b"PK\x03\x04") else None
        if opener := next((each for start, each in _COMPRESSED.items() if re.match(start, content)), None):
            content = opener(io.BytesIO(content)).read(limits.MAX_UNPACKED_BYTES + 1)
        elif archive and WORKBOOK_PARTS.isdisjoint(archive.namelist()) and not is_npz(archive):
            names = [name for name in archive.namelist() if not NO_TABLE.search(name)]
            if len(names) != 1:
                held = some([quoted(name) for name in names]) or "no table"
                raise InputError(f"The zip archive holds {held}. Unpack it, and give the table's own file.")
            remarks.notes.append(f"Read {quoted(names[0])} from the zip archive.")
            content = archive.open(names[0]).read(limits.MAX_UNPACKED_BYTES + 1)
    except (InputError, MemoryError):
        raise
    except Exception as error:  # each method of compression has errors of its own
        raise InputError("The file is damaged or has a password. Unpack it, or save it again.") from error
    check_unpacked(len(content))
    if content is not given:
        refuse_other_formats(content)
    return content


def decode(content: bytes, encoding: str | None, remarks: Remarks) -> tuple[str, str]:
    """The text, with \\n for every line end, and the name of its encoding."""
    content = content.removesuffix(b"\x1a")  # DOS programs end a file with Ctrl-Z
    used = encoding or chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content) + 1)["encoding"]
    if used is None:
        advice = f"Save the table as CSV or xlsx, or set the encoding{_best_guess(content, 'utf-8')}."
        raise InputError(f"The file is binary or has zero bytes. {advice}")
    try:
        used = encoding or codecs.lookup(used).name.replace("ascii", "utf-8").removesuffix("-sig")
        text = io.TextIOWrapper(io.BytesIO(content), used).read().lstrip("\ufeff").rstrip("\0\x1a")
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        advice = f"If the file is not binary, set the encoding{_best_guess(content, used)}."
        raise InputError(f"Line {line} is not {used} text. {advice}") from error
    except (LookupError, ValueError) as error:
        raise InputError(f"The encoding {quoted(used)} is unknown. Try utf-8 or cp1252.") from error
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"Line {line} has a zero byte, so the file is binary or damaged. Save it again.")
    if used == "cp1252" and not encoding:
        advice = f"If it is garbled, set the encoding{_best_guess(content, used)}."
        remarks.warnings.append(f"The text was read as Western (cp1252). {advice}")
    return unicodedata.normalize("NFC", text), used  # macOS may store an accent apart from its letter


def _likely_encodings(content: bytes) -> list[str]:
    """The detector's best guesses among all encodings. They are only suggested to the user."""
    found = (each["encoding"] for each in chardet.detect_all(content, ignore_threshold=True, max_bytes=_SAMPLE_BYTES))
    return list(dict.fromkeys(codecs.lookup(name).name for name in found if name))[:_LIKELY_ENCODINGS]


def _best_guess(content: bytes, tried: str) -> str:
    likely = _likely_encodings(content)
    return f": the likeliest is {likely[0]}" if likely and likely[0] != tried else ""


def first_lines_by_encoding(content: bytes) -> dict[str, str]:
    """The first lines that aren't plain ASCII, under each likely encoding that gives other text."""
    content = unpack(content, Remarks())
    sample = b"\n".join([line[:60] for line in content[:_SAMPLE_BYTES].splitlines() if not line.isascii()][:3])
    texts = {name: sample.decode(name, "replace") for name in reversed([*_likely_encodings(content), "cp1252"])}
    return {name: text for text, name in reversed({text: name for name, text in texts.items()}.items()) if text}
