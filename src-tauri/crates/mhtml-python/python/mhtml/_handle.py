"""What an archive and its parts share."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from . import _native
from ._errors import warn
from ._records import Warning


class Handle:
    """It does not point back at the archive or its parts, so the file is closed as soon as they are gone."""

    def __init__(self, native: _native.Archive, file: Path | None) -> None:
        self.native, self.file = native, file
        self.warned_of: dict[Warning, None] = {}

    def report(self, found: list[dict[str, Any]]) -> list[Warning]:
        """Keeps the warnings of a public call, and tells the line that made that call."""
        warnings = [Warning(**one) for one in found]
        self.warned_of.update(dict.fromkeys(warnings))
        warn(self.file, warnings, stacklevel=3)
        return warnings
