"""Writing the command's files."""

from mimetypes import guess_type
from pathlib import Path

from plaviz.errors import InputError


def web_page_path(name: str) -> Path:
    kind, _ = guess_type(name)
    if kind not in (None, "text/html"):
        advice = " For a PDF, open it in a browser and print it." if kind == "application/pdf" else ""
        raise InputError(f"This writes a web page, so name it “{Path(name).stem}.html”.{advice}")
    return Path(name)


def write(path: Path, content: str | bytes) -> None:
    try:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    except OSError as error:
        raise InputError(f"The file {path} can't be written: {error.strerror}.") from None
