"""Files on their way to the browser, which saves them for the visitor."""

from collections.abc import Callable
from dataclasses import dataclass, field
from uuid import uuid4

from plaviz.ui.work.job import Job


@dataclass(frozen=True)
class FileTransfer:
    id: str
    name: str
    content: bytes
    is_download: bool = False


@dataclass
class Outbox:
    orders: dict[str, Job[FileTransfer]] = field(default_factory=dict)  # by the file's name, while it is made
    downloads: list[FileTransfer] = field(default_factory=list)
    received: set[str] = field(default_factory=set)

    def order(self, name: str, make: Callable[[], str | bytes], is_small: bool) -> None:
        def pack() -> FileTransfer:
            made = make()
            return FileTransfer(uuid4().hex, name, made.encode() if isinstance(made, str) else made, is_download=True)

        if name in self.orders:
            self.orders[name].leave()
        self.orders[name] = Job(pack, is_small=is_small)

    def confirm(self, transfer_id: str) -> None:
        self.received.add(transfer_id)
        self.downloads = [transfer for transfer in self.downloads if transfer.id != transfer_id]

    def abandon(self) -> None:
        for job in self.orders.values():
            job.leave()
        self.orders.clear()
