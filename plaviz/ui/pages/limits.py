"""Limits: could any line do better?"""

from plaviz.ui import limits_view, state, text

visit = state.current()
result = visit.result()
verdict = limits_view.decide(visit, result)

if verdict.separable:
    limits_view.margin(visit, result, verdict)
else:
    limits_view.fewest(visit, result, verdict)
text.notes(result.notes)
