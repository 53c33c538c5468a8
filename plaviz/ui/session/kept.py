"""What the browser keeps for its visitor, and brings to a server that doesn't know them: after a reload, say."""

from base64 import b64decode
from dataclasses import dataclass
from hashlib import sha256
from typing import Any
from weakref import WeakKeyDictionary

from plaviz.errors import InputError
from plaviz.experiment.run import Runner
from plaviz.experiment.sources import UserTable
from plaviz.lessons.lesson import read_lesson
from plaviz.links import link_parameters, read_link, read_settings_file, write_settings_file
from plaviz.player.pin import pin_run
from plaviz.screens.pages import ScreenRequest
from plaviz.settings import Settings
from plaviz.ui.session.memory import require_room
from plaviz.ui.session.outbox import FileTransfer
from plaviz.ui.session.places import return_to
from plaviz.ui.session.state import EarlierWork, Visitor
from plaviz.ui.streamlit_internals import largest_request_bytes
from plaviz.ui.work.estimate import is_small_screen
from plaviz.ui.work.worker import report

MAX_KEPT_BYTES = 20 * 2**20
_BYTES_BESIDE_THE_FILES = 3_000_000  # the lesson, the settings and the events that wait
_NEW_ROWS = "new rows"
_transfers: WeakKeyDictionary[UserTable, FileTransfer] = WeakKeyDictionary()


@dataclass(frozen=True)
class KeptFiles:
    by_role: dict[str, FileTransfer]
    is_complete: bool


def kept_files(visitor: Visitor) -> KeptFiles:
    runner, earlier = visitor.runner, visitor.earlier_work
    files = {"table": runner.file, "test": runner.test_file}
    files |= {f"{_NEW_ROWS} {dataset}": file for dataset, file in visitor.new_rows.items()}
    if earlier:
        files |= {"earlier table": earlier.file, "earlier test": earlier.test_file}
    files |= {f"scene {table.checksum}": table for table in visitor.scene_tables}
    transfers, fitting, room = {role: _transfer(file) for role, file in files.items() if file}, set(), _room()
    for id, transfer in {transfer.id: transfer for transfer in transfers.values()}.items():  # one may have two roles
        if len(transfer.content) <= room:
            fitting.add(id)
            room -= len(transfer.content)
    by_role = {role: transfer for role, transfer in transfers.items() if transfer.id in fitting}
    return KeptFiles(by_role, len(by_role) == len(transfers))


def _room() -> int:
    """How many bytes of files one request can bring back, as Base64. A host may allow less than config.toml."""
    return min(MAX_KEPT_BYTES, (largest_request_bytes() - _BYTES_BESIDE_THE_FILES) * 3 // 4)


def _transfer(file: UserTable) -> FileTransfer:
    if file not in _transfers:
        assert isinstance(file.content, bytes)
        _transfers[file] = FileTransfer(sha256(file.name.encode() + file.content).hexdigest(), file.name, file.content)
    return _transfers[file]


def _table_ids(visitor: Visitor) -> list[str]:
    return [_transfer(file).id for file in (visitor.runner.file, visitor.runner.test_file) if file]


def toggle_pin(visitor: Visitor) -> None:
    visitor.pin = None if visitor.pin else pin_run(visitor.run())
    visitor.drafts.pinned_tables = _table_ids(visitor)


def to_keep(visitor: Visitor) -> dict[str, Any]:
    files, teaching = kept_files(visitor), visitor.teaching
    settings = {name: visitor.by_dataset.get(name) for name in ("file", "points")} | {
        "pin": visitor.pin.settings if visitor.pin else None,
        "earlier": visitor.earlier_work.settings if visitor.earlier_work else None,
    }
    return {
        "files": {role: transfer.id for role, transfer in files.by_role.items()} or visitor.drafts.files_without_room,
        "isComplete": files.is_complete,
        "settings": {role: write_settings_file(each) for role, each in settings.items() if each},
        "pinnedTables": visitor.drafts.pinned_tables,
        "typedRow": visitor.drafts.typed_row,
        "newRowsSheets": visitor.drafts.new_rows_sheets,
        "isAsking": visitor.is_asking,
        "isRevealed": visitor.is_revealed,
        "isSecret": visitor.is_secret,
        "isPresenting": visitor.is_presenting,
        "sceneIds": teaching.scene_ids,
    }


def restore(visitor: Visitor, request: dict[str, Any]) -> None:
    """Each part comes back even if another can't."""
    faults = []
    for part in (_restore_lesson, _restore_files, _restore_place, _restore_screen, _restore_pin):
        try:
            part(visitor, request)
        except InputError as error:
            faults.append(f"Part of your earlier work couldn't be brought back. {error}")
    visitor.messages += faults


def use_stored_lesson(visitor: Visitor, text: str) -> None:
    if text:
        visitor.teaching.use_own(read_lesson(text.encode()))
    else:
        visitor.teaching.use_scenes({})
    visitor.teaching.own_text = None


def _restore_lesson(visitor: Visitor, request: dict[str, Any]) -> None:
    if request.get("lesson"):
        use_stored_lesson(visitor, request["lesson"])
        if len(request.get("sceneIds", [])) == len(visitor.teaching.scene_ids):
            visitor.teaching.scene_ids = request["sceneIds"]


def _restore_files(visitor: Visitor, request: dict[str, Any]) -> None:
    sent = {id: UserTable(file["name"], b64decode(file["content"])) for id, file in request.get("contents", {}).items()}
    files = {role: sent[id] for role, id in request.get("files", {}).items() if id in sent}
    visitor.outbox.received |= {_transfer(file).id for file in files.values()}
    visitor.drafts.has_stored_files = bool(request.get("hasStoredFiles"))
    if files:
        visitor.drafts.files_without_room = request["files"]  # if there is none now, a later reload brings them again
        require_room(visitor, list(sent.values()))
        visitor.drafts.files_without_room = {}
    if "table" in files:
        visitor.use_files(Runner(files["table"], files.get("test")))
    visitor.scene_tables = [file for role, file in files.items() if role.startswith("scene ")]
    if "earlier table" in files and (settings := _settings(request, "earlier")):
        visitor.earlier_work = EarlierWork(files["earlier table"], files.get("earlier test"), settings)
    here = read_link(link_parameters(f"?{request['place']['query']}")).settings.dataset  # if a role names none
    roles = {role.removeprefix(_NEW_ROWS).strip(): file for role, file in files.items() if role.startswith(_NEW_ROWS)}
    visitor.new_rows = {dataset or here: file for dataset, file in roles.items()}


def _restore_place(visitor: Visitor, request: dict[str, Any]) -> None:
    return_to(visitor, request["place"])


def _restore_screen(visitor: Visitor, request: dict[str, Any]) -> None:
    visitor.is_asking, visitor.is_presenting = bool(request.get("isAsking")), bool(request.get("isPresenting"))
    visitor.is_revealed = bool(request.get("isRevealed"))
    visitor.drafts.typed_row = dict(request.get("typedRow", {}))
    visitor.drafts.new_rows_sheets = dict(request.get("newRowsSheets", {}))
    visitor.by_dataset |= {name: each for name in ("file", "points") if (each := _settings(request, name))}


def _restore_pin(visitor: Visitor, request: dict[str, Any]) -> None:
    if settings := _settings(request, "pin"):
        if settings.dataset == "file" and request["pinnedTables"] != _table_ids(visitor):
            raise InputError("The pin was made on a table that is no longer here.")
        runner = visitor.runner
        visitor.pin = visitor.jobs.wait_for(
            lambda: pin_run(runner.run(settings, report)),
            "Restoring the pin",
            is_small=is_small_screen(runner, ScreenRequest("compare", settings)),
        )
        visitor.drafts.pinned_tables = request["pinnedTables"]


def _settings(request: dict[str, Any], role: str) -> Settings | None:
    text = request.get("settings", {}).get(role)
    return read_settings_file(text.encode()) if text else None
