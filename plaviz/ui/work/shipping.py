"""Work on its way to a worker process, and the result on its way back.

A runner knows a table or a run by its identity. So a result doesn't carry copies of what was sent, only their numbers,
and it comes back referring to the originals.
"""

import pickle
from collections.abc import Sequence
from io import BytesIO
from typing import Any

import cloudpickle

from plaviz.learn.learner import Learner
from plaviz.learn.models import MODELS

Sent = Sequence[object]


def pack_work(work: object) -> tuple[BytesIO, Sent]:
    """It may be a lambda. Also returns every object that went with it."""
    pickler = _WorkPickler(package := BytesIO())
    pickler.dump(work)
    pickler.dump(sent := tuple(pickler.seen))  # a pickle holds each object once, so this adds little
    return package, sent


def unpack_work(package: BytesIO) -> tuple[Any, Sent]:
    """Closing the package frees it, since the pool holds on to a worker's last task."""
    with package:
        package.seek(0)
        unpickler = pickle.Unpickler(package)
        return unpickler.load(), unpickler.load()


def pack_result(result: object, sent: Sent) -> object:
    _ResultPickler(package := BytesIO(), sent).dump(result)
    return _SentOnce([package.getvalue()])


def unpack_result(package: bytes, sent: Sent) -> Any:
    return _ResultUnpickler(BytesIO(package), sent).load()


def _model(name: str) -> Learner:
    return MODELS[name]


class _WorkPickler(cloudpickle.Pickler):
    def __init__(self, file: BytesIO) -> None:
        super().__init__(file)
        self.seen: list[object] = []

    def reducer_override(self, part: object) -> Any:
        """Pickle asks this for everything but plain numbers, texts and containers."""
        self.seen.append(part)
        if isinstance(part, Learner) and MODELS.get(part.name) is part:
            return _model, (part.name,)
        return super().reducer_override(part)


class _ResultPickler(_WorkPickler):
    def __init__(self, file: BytesIO, sent: Sent) -> None:
        super().__init__(file)
        self._numbers = {id(part): number for number, part in enumerate(sent)}

    def persistent_id(self, part: object) -> int | None:
        return self._numbers.get(id(part))


class _ResultUnpickler(pickle.Unpickler):
    def __init__(self, file: BytesIO, sent: Sent) -> None:
        super().__init__(file)
        self._sent = sent

    def persistent_load(self, number: int) -> object:
        return self._sent[number]


class _SentOnce(list[bytes]):
    """It arrives as its bytes, and leaves nothing behind. The pool holds on to a worker's last result too."""

    def __reduce__(self) -> tuple[Any, ...]:
        return bytes, (self.pop(),)
