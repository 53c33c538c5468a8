"""Separability: could any linear classifier do better?"""

from plaviz.experiment.separability import SEPARABILITY_MODELS
from plaviz.ui import separability_view, state, text

visitor = state.current()

if len(classes := visitor.runner.problem(visitor.settings).classes) > 2:
    separability_view.offer_pairs(visitor, classes)
else:
    run = visitor.run(SEPARABILITY_MODELS)
    answer = separability_view.decide(visitor, run)
    if answer.verdict.separable:
        separability_view.margin(run, answer)
    else:
        separability_view.fewest(visitor, run, answer)
    text.notes(run.notes)
