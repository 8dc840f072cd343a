"""Searching a folder of archives."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from . import _native
from ._errors import UsageError, warn
from ._limits import Limits, opening
from ._records import Hit

if TYPE_CHECKING:
    from typing_extensions import Unpack


def find(
    query: str,
    folder: str | os.PathLike[str],
    *,
    limit: int | None = None,
    encoding: str | None = None,
    **limits: Unpack[Limits],
) -> list[Hit]:
    """The archives under `folder` that have all words of `query`, the best first, and at most `limit` of them.

    Words may come in any order, and "phrases" go in quotes. The last word may be the start of a longer one.

    The index is the one that the app and the command keep, in the user's cache folder. The first call reads every
    archive, and later ones only what has changed. An archive that cannot be read gets an `ArchiveWarning`.
    `encoding` and the limits are those of `open`.
    """
    if limit is not None and limit < 1:
        raise UsageError(f"limit has to be at least 1, and is {limit}")
    hits, problems = _native.find(query, Path(folder), limit, opening(encoding, limits))
    warn(Path(folder), problems, stacklevel=2)
    return [Hit(**{**hit, "file": file}) for file, hit in hits]
