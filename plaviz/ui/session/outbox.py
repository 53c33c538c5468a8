"""Files on their way to the browser, which saves them for the visitor."""

from collections.abc import Callable
from dataclasses import dataclass, field
from uuid import uuid4

from plaviz.ui.work.job import Job


@dataclass(frozen=True)
class Parcel:
    id: str
    name: str
    content: bytes
    is_download: bool = False


@dataclass
class Outbox:
    orders: dict[str, Job[Parcel]] = field(default_factory=dict)  # by the file's name, while it is made
    downloads: list[Parcel] = field(default_factory=list)
    received: set[str] = field(default_factory=set)

    def order(self, name: str, make: Callable[[], str | bytes]) -> None:
        def pack() -> Parcel:
            made = make()
            return Parcel(uuid4().hex, name, made.encode() if isinstance(made, str) else made, is_download=True)

        if name in self.orders:
            self.orders[name].leave()
        self.orders[name] = Job(pack)

    def confirm(self, parcel_id: str) -> None:
        self.received.add(parcel_id)
        self.downloads = [parcel for parcel in self.downloads if parcel.id != parcel_id]

    def abandon(self) -> None:
        for job in self.orders.values():
            job.leave()
        self.orders.clear()
