"""Each request's exchange: apply the events that the browser reports, answer them, and hand over files."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from plaviz.errors import InputError
from plaviz.presets import find_preset
from plaviz.ui.session import kept, places, scene_tables, scenes
from plaviz.ui.session.events import Event
from plaviz.ui.session.outbox import FileTransfer
from plaviz.ui.session.state import Visitor
from plaviz.ui.streamlit_internals import wait_for_the_next_request
from plaviz.ui.widgets import components, own_points, text
from plaviz.ui.work.jobs import awaited

_SECONDS_FOR_A_RESTORE_REQUEST = 30
_SECONDS_FOR_A_SMALL_FILE = 0.3


def _go_back_or_forward(visitor: Visitor, value: dict[str, Any]) -> None:
    """Back or Forward. If the entry's event had no answer yet, the server knows where it led."""
    place = value["place"] or visitor.history_entries.get(value["entry"]) or places.place_of(visitor)
    visitor.teaching.go_to(place["lesson"], place["scene"])
    scene_tables.return_to_tables(visitor, place.get("tables", ()))
    places.return_to(visitor, place)


def _take_offer(visitor: Visitor, offer: dict[str, Any]) -> None:
    if offer.get("starts_search"):
        visitor.drafts.searched = visitor.settings
    elif offer.get("preset"):
        visitor.use(find_preset(offer["preset"]).settings, offer["preset"])
    else:
        visitor.change(**offer["changes"])


_ON_EVERY_PAGE: dict[str, Callable[[Visitor, Any], None]] = {
    "restore": kept.restore,
    "page": places.go_to,
    "return": _go_back_or_forward,
    "scene": scenes.follow,
    "view": places.change_view,
    "asking": scenes.ask,
    "present": lambda visitor, _: visitor.toggle_presenting(),
    "offer": _take_offer,
    "points": own_points.apply_edit,
    "stored lesson": kept.use_stored_lesson,
    "stop": lambda visitor, _: visitor.stop_work(),
    "received": lambda visitor, transfer_id: visitor.outbox.confirm(transfer_id),
}


def answer(visitor: Visitor, report: dict[str, Any] | None) -> None:
    place = st.container(key="exchange")
    if report and report["to"] == visitor.id:  # the script that follows a change of page has none
        events = [Event(**event) for event in report["events"]]
        # The browser has the rest, since it repeats only the events that it has had no answer to.
        entries = {event.entry for event in events}
        visitor.history_entries = {
            entry: led_to for entry, led_to in visitor.history_entries.items() if entry in entries
        }
        visitor.events.receive(events)
    visitor.events.receive_from_widgets(st.session_state)
    while _can_apply_next(visitor):
        _apply(visitor, visitor.events.waiting[0])
        scene_tables.keep_named_tables(visitor)
    with place:
        if not visitor.page:
            # Only the browser knows the address, and what its tab has kept. This makes it send a restore request.
            _send_answer(visitor)
            wait_for_the_next_request(_SECONDS_FOR_A_RESTORE_REQUEST)
        taught = visitor.teaching.taught
        _send_answer(
            visitor,
            screen=visitor.screen,
            place=places.place_of(visitor),
            historyEntries=visitor.history_entries,
            kept=kept.to_keep(visitor),
            lesson=visitor.teaching.own_text,
            scenes=len(taught.scenes) if taught else 0,
            canUndo=own_points.can_undo(visitor),
        )


def _send_answer(visitor: Visitor, **state: Any) -> None:
    components.message("answer", {"visitor": visitor.id, "answered": visitor.events.answered} | state)


def _can_apply_next(visitor: Visitor) -> bool:
    """An event for a control that the server hasn't drawn yet waits for it."""
    events = visitor.events
    return bool(events.waiting) and any(
        events.waiting[0].control in known for known in (_ON_EVERY_PAGE, events.handlers)
    )


def _apply(visitor: Visitor, event: Event) -> None:
    """If Streamlit cuts the script short, the event stays in line and the next script does it again."""
    if any(each.control == "stop" for each in visitor.events.waiting):  # it can't wait behind the work that it stops
        visitor.stop_work()
    elif event.control not in ("received", "view"):  # these ask for no work
        visitor.jobs.allow_long_work()
    try:
        if event.control in _ON_EVERY_PAGE:
            _ON_EVERY_PAGE[event.control](visitor, event.value)
        else:
            visitor.events.handlers[event.control](event.value)
    except InputError as error:
        visitor.messages = [str(error)]
    except Exception:
        _finish(visitor)
        raise
    _finish(visitor)


def _finish(visitor: Visitor) -> None:
    if entry := visitor.events.finish().entry:
        visitor.history_entries[entry] = places.place_of(visitor)


def resume_events(visitor: Visitor, is_page_complete: bool = False) -> None:
    """Go on with an event whose control has now been drawn. One whose control is gone by its turn does nothing."""
    if is_page_complete and visitor.events.waiting and not _can_apply_next(visitor):
        _finish(visitor)
        st.rerun()
    if _can_apply_next(visitor):
        st.rerun()


def resume_events_during_work(visitor: Visitor) -> None:
    """An event whose control may never come doesn't hold up later ones for as long as the page's work takes."""
    resume_events(visitor, is_page_complete=len(visitor.events.waiting) > 1)


def hand_over_transfers(visitor: Visitor) -> None:
    """Each is sent with every page until the browser confirms it."""
    outbox, to_keep = visitor.outbox, {transfer.id: transfer for transfer in kept.kept_files(visitor).by_role.values()}
    outbox.received &= set(to_keep)  # the browser drops the rest
    for transfer in [*outbox.downloads, *to_keep.values()]:
        if transfer.id not in outbox.received:
            _send(transfer)
    finish_orders(visitor, wait=False)


def finish_orders(visitor: Visitor, wait: bool) -> None:
    outbox = visitor.outbox
    for name, job in list(outbox.orders.items()):
        if wait or job.ends_within(_SECONDS_FOR_A_SMALL_FILE):
            try:
                transfer = awaited(job, f"Making {name}", advice="").result()
            except Exception as error:
                outbox.orders.pop(name, None)
                if not isinstance(error, InputError):
                    raise
                st.toast(text.literal(f"“{name}” wasn't made. {error}"), duration="infinite")
            else:
                outbox.downloads.append(transfer)
                outbox.orders.pop(name, None)
                _send(transfer)


def _send(transfer: FileTransfer) -> None:
    label = {"id": transfer.id, "name": transfer.name, "isDownload": transfer.is_download}
    components.message(f"transfer_{transfer.id}", {"transfer": label}, transfer.content)
