"""Pickling work for a worker process, and its result for the server.

A runner knows a table or a run by its identity. So a result doesn't carry copies of what was sent, only their numbers,
and it comes back referring to the originals.
"""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from io import BufferedIOBase, BytesIO
from typing import Any

import cloudpickle

from plaviz.learn.learner import Learner
from plaviz.learn.models import MODELS

Sent = Sequence[object]


@dataclass(frozen=True)
class Package:
    """The arrays' memory lies beside the pickle, so that a large table isn't copied on its way."""

    pickled: bytes
    buffers: list[pickle.PickleBuffer]


def send(message: object, stream: BufferedIOBase) -> None:
    pickle.dump(message, stream, pickle.HIGHEST_PROTOCOL)
    stream.flush()


def pack_work(work: object) -> tuple[Package, Sent]:
    """It may be a lambda. Also returns every object that went with it."""
    pickler = _WorkPickler()
    pickler.dump(work)
    pickler.dump(sent := tuple(pickler.seen))  # a pickle holds each object once, so this adds little
    return pickler.package(), sent


def unpack_work(package: Package) -> tuple[Any, Sent]:
    unpickler = _Unpickler(package, sent=())
    return unpickler.load(), unpickler.load()


def pack_result(result: object, sent: Sent) -> Package:
    pickler = _ResultPickler(sent)
    pickler.dump(result)
    return pickler.package()


def unpack_result(package: Package, sent: Sent) -> Any:
    return _Unpickler(package, sent).load()


def _model(name: str) -> Learner:
    return MODELS[name]


class _WorkPickler(cloudpickle.Pickler):
    def __init__(self) -> None:
        self.seen: list[object] = []
        self._file, self._buffers = BytesIO(), list[pickle.PickleBuffer]()
        super().__init__(self._file, buffer_callback=self._buffers.append)

    def package(self) -> Package:
        return Package(self._file.getvalue(), self._buffers)

    def reducer_override(self, part: object) -> Any:
        """Pickle asks this for everything but plain numbers, texts and containers."""
        self.seen.append(part)
        if isinstance(part, Learner) and MODELS.get(part.name) is part:
            return _model, (part.name,)
        return super().reducer_override(part)


class _ResultPickler(_WorkPickler):
    def __init__(self, sent: Sent) -> None:
        super().__init__()
        self._numbers = {id(part): number for number, part in enumerate(sent)}

    def persistent_id(self, part: object) -> int | None:
        return self._numbers.get(id(part))


class _Unpickler(pickle.Unpickler):
    def __init__(self, package: Package, sent: Sent) -> None:
        super().__init__(BytesIO(package.pickled), buffers=package.buffers)
        self._sent = sent

    def persistent_load(self, number: int) -> object:
        return self._sent[number]
