"""Files on their way to the browser, which saves them for the visitor."""

from collections.abc import Callable
from dataclasses import dataclass, field
from uuid import uuid4

from plaviz.errors import Progress
from plaviz.ui.work.jobs import Job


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

    def order(self, name: str, make: Callable[[Progress], str | bytes]) -> None:
        def pack(progress: Progress) -> Parcel:
            made = make(progress)
            return Parcel(uuid4().hex, name, made.encode() if isinstance(made, str) else made, is_download=True)

        if name in self.orders:
            self.orders[name].abandon()
        self.orders[name] = Job(pack, f"Making {name}", advice="")

    def confirm(self, parcel_id: str) -> None:
        self.received.add(parcel_id)
        self.downloads = [parcel for parcel in self.downloads if parcel.id != parcel_id]

    def abandon(self) -> None:
        for job in self.orders.values():
            job.abandon()
        self.orders.clear()
