"""A stream of bytes that never returns fewer than were asked for."""

import re
from io import BytesIO

from minesweeper_textual.engine.errors import InputError


def cut_short() -> InputError:
    return InputError("The file is cut short.")


def damaged(kind: str) -> InputError:
    return InputError("This is not an {kind} replay, or it is damaged.", kind=kind)


class ByteReader(BytesIO):
    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        if size is not None and len(data) < size:
            raise cut_short()
        return data

    def integer(self, size: int) -> int:
        return int.from_bytes(self.read(size))

    def take(self, pattern: re.Pattern[bytes]) -> re.Match[bytes]:
        """Consume what a pattern matches here. It must be one that can match nothing."""
        found = pattern.match(self.getvalue(), self.tell())
        assert found is not None
        self.seek(found.end())
        return found

    def string(self) -> bytes:
        """Up to the next zero byte, which is consumed."""
        start = self.tell()
        end = self.getvalue().find(0, start)
        if end < 0:
            raise cut_short()
        return self.read(end + 1 - start)[:-1]
