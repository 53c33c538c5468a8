"""Compare: the chosen models side by side, update by update."""

from plaviz.ui import details, own_points, replay, state, use_model

visit = state.current()
run = visit.run()

replay.show(visit, run)
own_points.grid(visit)
if not visit.is_asking:
    details.show(run)
    use_model.show(visit, run)
