"""Compare: the chosen models side by side, update by update."""

from plaviz.ui import details, own_points, replay, state, use_model

visitor = state.current()
run = visitor.run()

replay.show(visitor, run)
own_points.grid(visitor)
if not visitor.is_asking:
    details.show(run)
    use_model.show(visitor, run)
