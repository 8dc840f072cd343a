"""Reads MHTML web archives (.mhtml, .mht) as text, Markdown, tables and folders.

    with mhtml.open("page.mhtml") as archive:
        print(archive.title, archive.markdown(article=True, no_images=True))

An archive runs no script, reaches no network and reads no other file. Calls release the GIL, and Ctrl-C stops them.
"""

from ._archive import Archive, open
from ._diff import diff
from ._errors import (
    ArchiveWarning,
    Error,
    LimitError,
    NotAnArchiveError,
    NothingSelectedError,
    StrictError,
    UsageError,
    WrapperError,
)
from ._find import find
from ._limits import Limits
from ._native import VERSION as __version__
from ._part import Part
from ._records import Change, Finding, Hit, Missing, Note, Section, Table, Unpacked, UnpackedFile, Value, Warning

__all__ = [
    "Archive",
    "ArchiveWarning",
    "Change",
    "Error",
    "Finding",
    "Hit",
    "LimitError",
    "Limits",
    "Missing",
    "NotAnArchiveError",
    "Note",
    "NothingSelectedError",
    "Part",
    "Section",
    "StrictError",
    "Table",
    "Unpacked",
    "UnpackedFile",
    "UsageError",
    "Value",
    "Warning",
    "WrapperError",
    "__version__",
    "diff",
    "find",
    "open",
]
