"""After the first page: start the workers, and load the compiled code, so that nobody has to wait for either."""

from contextlib import suppress
from functools import cache
from threading import Thread

from plaviz.experiment.run import Runner
from plaviz.learn.compiled import speed
from plaviz.settings import Settings
from plaviz.ui.work.pool import WorkerDied, WorkerTask


@cache
def begin() -> None:
    Thread(target=_warm_up, daemon=True).start()


def _warm_up() -> None:
    """A worker compiles, if that was never done here. The server then only has to read the result from the disk."""
    with suppress(WorkerDied):
        task = WorkerTask(_use_the_compiled_code)
        while not task.ends_within(1):
            pass
        task.result()
        _use_the_compiled_code()


def _use_the_compiled_code() -> None:
    speed.load()
    models = ["perceptron", "pocket", "averaged", "kernel-svm"]
    for multiclass in ("off", "joint"):
        Runner().run(Settings(dataset="iris", positive="versicolor", multiclass=multiclass, models=models)).histories()
