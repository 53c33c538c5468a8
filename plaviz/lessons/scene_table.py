"""The table of one's own that a scene was made with. A lesson names it, and doesn't hold it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from plaviz.experiment.sources import UserTable


@dataclass(frozen=True)
class SceneTable:
    name: str
    checksum: str = ""  # without one, any file of that name will do

    @classmethod
    def of(cls, table: UserTable | None) -> Self | None:
        return cls(table.name, table.checksum) if table else None

    def among(self, tables: Iterable[UserTable | None]) -> UserTable | None:
        return next((table for table in tables if table and self._is(table)), None)

    def _is(self, table: UserTable) -> bool:
        return table.checksum == self.checksum if self.checksum else table.name == self.name
