"""How much of a long run is replayed."""

import numpy as np

from plaviz.experiment.prepared import Prepared
from plaviz.learn.arithmetic import Integers
from plaviz.learn.counting import QUICK_CHECKS, check_operations
from plaviz.learn.recording.history import thinned_clock
from plaviz.learn.recording.kernel_trace import ChangesTrace
from plaviz.learn.recording.trace import Trace

MAX_DRAWN_EXAMPLES = 2_000
_MAX_WHOLE_STATES = 60_001
_MAX_WHOLE_CELLS = 5_000_000
_MAX_LISTED_CELLS = 300_000  # of weights that the player can't be sent as multiples of examples
_THINNED_STATES = (20, 1_000)


def choose_clock(traces: list[Trace], data: Prepared) -> Integers | None:
    """None keeps every state. Otherwise, the times to keep so that counting and sending stay quick."""
    examples, cells = len(data.train) + len(data.test), max(trace.stored[0].size for trace in traces)
    listed = sum(len(trace) * trace.stored[0].size for trace in traces if trace.rows[-1] < 0)
    caused = [trace for trace in traces if trace.rows[-1] >= 0]
    checks = [
        len(trace)
        * (trace.stored[0].size * len(data.train) if isinstance(trace, ChangesTrace) else check_operations(data.train))
        for trace in caused
    ]
    if (
        max(map(len, traces)) <= _MAX_WHOLE_STATES
        and examples <= MAX_DRAWN_EXAMPLES
        and listed <= _MAX_LISTED_CELLS
        and sum(len(trace) * trace.stored[0].size for trace in caused) <= _MAX_WHOLE_CELLS
        and listed * examples + sum(checks) * examples // len(data.train) <= QUICK_CHECKS
    ):
        return None
    affordable = min(_MAX_LISTED_CELLS // 2, QUICK_CHECKS // examples // 2) // cells
    return thinned_clock(traces, int(np.clip(affordable, *_THINNED_STATES)))
