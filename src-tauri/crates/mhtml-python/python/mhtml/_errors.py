"""The exceptions, and the category of warnings."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from pathlib import Path

# So many repairs are named in one message.
_MOST_NAMED = 5


def _about(file: Path | None, message: str) -> str:
    """A message may quote the archive and ends up in a terminal, so what is not printable is escaped."""
    whole = message if file is None else f"{file}: {message}"
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in whole)


def in_one_line(repairs: Sequence[object]) -> str:
    more = f" There are {len(repairs) - _MOST_NAMED} more." if len(repairs) > _MOST_NAMED else ""
    return " ".join(f"{repair}".removesuffix(".") + "." for repair in repairs[:_MOST_NAMED]) + more


class Error(Exception):
    """Input that cannot be used. What the system refuses is an `OSError` instead, such as `FileNotFoundError`."""

    def __init__(self, message: str, file: Path | None = None) -> None:
        super().__init__(_about(file, message))
        self.file = file
        """The archive or the folder, if it has a path."""


class NotAnArchiveError(Error):
    """The input is empty, a folder or another kind of file."""


class WrapperError(Error):
    """A ZIP file, a gzip file or a Safari archive is broken or encrypted, or holds several archives."""


class LimitError(Error):
    """The archive is past one of the `Limits`, which the message names."""


class StrictError(Error):
    """The archive needs a guess or a repair, and `strict` allows none."""


class NothingSelectedError(Error):
    """The archive has no part that the filters let through, or no table for a workbook."""


class UsageError(Error, ValueError):
    """The arguments make no sense, or the archive is closed."""


class ArchiveWarning(UserWarning):
    """A result rests on a repair or a guess, or lacks something. `Archive.warnings` has the details."""


def warn(file: Path | None, repairs: Sequence[object], stacklevel: int) -> None:
    """`stacklevel` counts from the caller, as for `warnings.warn`."""
    if repairs:
        warnings.warn(_about(file, in_one_line(repairs)), ArchiveWarning, stacklevel=stacklevel + 1)
