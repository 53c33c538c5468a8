"""Each request's exchange: apply the acts that the browser reports, answer them, and hand over files."""

from collections.abc import Callable
from time import sleep
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import StopException

from plaviz.errors import InputError
from plaviz.ui.session import kept, places, scenes
from plaviz.ui.session.acts import Act
from plaviz.ui.session.outbox import Parcel
from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets import components, own_points, text
from plaviz.ui.work.jobs import awaited

_TENTHS_OF_A_SECOND_FOR_A_GREETING = 100
_SECONDS_FOR_A_SMALL_FILE = 0.3


def _return(visitor: Visitor, wish: dict[str, Any]) -> None:
    """The browser doesn't know yet where an unanswered act led."""
    places.return_to(visitor, wish["place"] or visitor.trail.get(wish["entry"]) or places.place_of(visitor))


def _on_the_slide(visitor: Visitor, wish: dict[str, str]) -> None:
    if "focus" in wish:
        visitor.chosen_focus = wish["focus"]
    else:
        scenes.ask(visitor, wish["asking"])


def _take_offer(visitor: Visitor, offer: dict[str, Any]) -> None:
    if offer["starts_search"]:
        visitor.drafts.searched = visitor.settings
    else:
        visitor.change(**offer["changes"])


def _solve_for_the_views(visitor: Visitor, _wish: None) -> None:
    visitor.drafts.has_opened_a_solved_view = True


_ON_EVERY_PAGE: dict[str, Callable[[Visitor, Any], None]] = {
    "greeting": kept.restore,
    "page": places.turn_to,
    "return": _return,
    "scene": scenes.follow,
    "slide": _on_the_slide,
    "present": lambda visitor, _: visitor.toggle_presenting(),
    "offer": _take_offer,
    "solve": _solve_for_the_views,
    "player": own_points.apply_edit,
    "stored lesson": kept.use_stored_lesson,
    "received": lambda visitor, parcel_id: visitor.outbox.confirm(parcel_id),
}


def answer(visitor: Visitor, report: dict[str, Any] | None) -> None:
    place = st.container(key="exchange")
    if report and report["to"] != visitor.id:
        with place:
            _await_a_greeting(visitor)
    if report:  # the script that follows a change of page has none
        acts = [Act(**act) for act in report["acts"]]
        # The browser has the rest, since it repeats only the acts that it has had no answer to.
        entries = {act.entry for act in acts}
        visitor.trail = {entry: led_to for entry, led_to in visitor.trail.items() if entry in entries}
        visitor.acts.receive(acts)
    visitor.acts.receive_from_widgets(st.session_state)
    while _can_go_on(visitor):
        _apply(visitor, visitor.acts.waiting[0])
    with place:
        taught = visitor.teaching.taught
        _say(
            visitor,
            screen=visitor.screen,
            place=places.place_of(visitor),
            trail=visitor.trail,
            kept=kept.to_keep(visitor),
            lesson=visitor.teaching.own_text,
            scenes=len(taught.scenes) if taught else 0,
        )


def _say(visitor: Visitor, **state: Any) -> None:
    components.message(
        "answer", {"visitor": visitor.id, "answered": visitor.acts.answered, "root": components.root()} | state
    )


def _await_a_greeting(visitor: Visitor) -> None:
    """The report was for a visitor whom this server has forgotten. Their screen stays while they greet anew."""
    _say(visitor)
    heartbeat = st.empty()
    for _ in range(_TENTHS_OF_A_SECOND_FOR_A_GREETING):
        sleep(0.1)
        heartbeat.empty()  # lets Streamlit begin the next request
    st.stop()


def _can_go_on(visitor: Visitor) -> bool:
    """An act for a control that the server hasn't drawn yet waits for it."""
    acts = visitor.acts
    return bool(acts.waiting) and any(acts.waiting[0].control in known for known in (_ON_EVERY_PAGE, acts.handlers))


def _apply(visitor: Visitor, act: Act) -> None:
    """If Streamlit cuts the script short, the act stays in line and the next script does it again."""
    if act.control != "received":  # that is the browser's own doing
        visitor.jobs.allow_long_work()
    try:
        if act.control in _ON_EVERY_PAGE:
            _ON_EVERY_PAGE[act.control](visitor, act.value)
        else:
            visitor.acts.handlers[act.control](act.value)
    except InputError as error:
        visitor.messages = [str(error)]
    except Exception:
        _finish(visitor)
        raise
    _finish(visitor)


def _finish(visitor: Visitor) -> None:
    if entry := visitor.acts.finish().entry:
        visitor.trail[entry] = places.place_of(visitor)


def resume_acts(visitor: Visitor, is_page_complete: bool = False) -> None:
    """Go on with an act whose control has now been drawn. One whose control is gone by its turn does nothing."""
    if is_page_complete and visitor.acts.waiting and not _can_go_on(visitor):
        _finish(visitor)
        st.rerun()
    if _can_go_on(visitor):
        st.rerun()


def resume_acts_during_work(visitor: Visitor) -> None:
    """An act whose control may never come doesn't hold up later ones for as long as the page's work takes."""
    resume_acts(visitor, is_page_complete=len(visitor.acts.waiting) > 1)


def hand_over_parcels(visitor: Visitor) -> None:
    """Each is sent with every page until the browser confirms it."""
    outbox, to_keep = visitor.outbox, {parcel.id: parcel for parcel in kept.kept_files(visitor).by_role.values()}
    outbox.received &= set(to_keep)  # the browser drops the rest
    for parcel in [*outbox.downloads, *to_keep.values()]:
        if parcel.id not in outbox.received:
            _send(parcel)
    finish_orders(visitor, is_patient=False)


def finish_orders(visitor: Visitor, is_patient: bool) -> None:
    outbox = visitor.outbox
    for name, job in list(outbox.orders.items()):
        if is_patient or job.ends_within(_SECONDS_FOR_A_SMALL_FILE):
            try:
                parcel = awaited(job, f"Making {name}", advice="").result()
            except StopException:
                outbox.abandon()
                raise
            except Exception as error:
                outbox.orders.pop(name, None)
                if not isinstance(error, InputError):
                    raise
                st.toast(text.literal(f"“{name}” wasn't made. {error}"), duration="infinite")
            else:
                outbox.downloads.append(parcel)
                outbox.orders.pop(name, None)
                _send(parcel)


def _send(parcel: Parcel) -> None:
    label = {"id": parcel.id, "name": parcel.name, "isDownload": parcel.is_download}
    components.message(f"parcel_{parcel.id}", {"parcel": label}, parcel.content)
