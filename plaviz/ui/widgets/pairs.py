"""With many classes, the pairs that Separability can be asked about."""

from functools import partial
from itertools import combinations

import streamlit as st

from plaviz.ui.session.state import Visitor
from plaviz.ui.widgets import text
from plaviz.ui.widgets.controls import button


def offer(visitor: Visitor, classes: tuple[str, ...]) -> None:
    text.sentence(f"Separability is a question about two classes, and this run has {len(classes)}. Choose a pair:")
    with st.container(horizontal=True):
        for number, (first, second) in enumerate(combinations(classes, 2)):
            choose = partial(visitor.change, multiclass="off", positive=first, negative=second)
            button(visitor, f"{first} against {second}", choose, key=f"pair {number}", is_step=True)
