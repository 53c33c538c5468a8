"""Separability: could any linear classifier do better?"""

from plaviz.ui import separability_view, state, text

visit = state.current()

if len(classes := visit.runner.problem(visit.settings).classes) > 2:
    separability_view.offer_pairs(visit, classes)
else:
    run = visit.run(["perceptron", "pocket"])
    answer = separability_view.decide(run)
    if answer.verdict.separable:
        separability_view.margin(run, answer)
    else:
        separability_view.fewest(visit, run, answer)
    text.notes(run.notes)
