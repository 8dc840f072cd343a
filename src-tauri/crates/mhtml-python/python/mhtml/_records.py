"""Plain results, which can be compared and pickled. Their text comes from an archive, so escape it to show it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Union

Value = Union[str, int, float, datetime, timedelta, None]
"""What a cell of a `Table` holds."""


@dataclass(frozen=True)
class Warning:
    """One repair, guess or loss."""

    part: int | None
    """The index of the part concerned, or `None` for the archive as a whole."""
    kind: str
    """What happened, such as `truncated` or `no_article`."""
    message: str
    """The same as a sentence."""
    damage: bool
    """Whether content may be lost or wrong."""

    def __str__(self) -> str:
        return self.message if self.part is None else f"part {self.part}: {self.message}"


@dataclass(frozen=True)
class Missing:
    """A resource that a page asks for and that was never saved."""

    url: str
    host: str | None
    category: str
    """What it was wanted as, such as `image` or `font`."""
    part: int
    """The index of the first part that asks for it."""


@dataclass(frozen=True)
class Finding:
    """Something that an archive holds and its pages do not show."""

    kind: str
    """What it is, such as `email_address`, `token` or `hidden_text`."""
    part: int | None
    """The index of the first part that has it, or `None` for the archive's own headers."""
    value: str
    """Its start, on one line."""


@dataclass(frozen=True)
class Note:
    """A highlight with its note, or a note on the whole archive."""

    id: str
    quote: str | None
    """The words that are highlighted, or `None` for a note on the whole archive."""
    text: str
    """What its writer has to say. It may be empty."""
    colour: str
    created: str | None
    """When it was made, such as `2024-03-09T10:00:00Z`."""
    found: bool
    """Whether the archive still has its words."""
    link: str | None
    """To those words in the original page."""


@dataclass(frozen=True)
class Section:
    """A page, a sheet, a slide or a step."""

    kind: str
    """`page`, `sheet`, `slide` or `step`."""
    title: str
    part: int
    """The index of the part that holds it."""
    file_name: str
    """The file that shows it when the archive is unpacked into an empty folder."""
    anchor: str | None
    """Its id in that file, if the file shows other sections too."""


@dataclass(frozen=True)
class UnpackedFile:
    """One file of an unpacked folder."""

    part: int | None
    """The index of its part, or `None` for the page that shows an archive with no HTML."""
    file_name: str
    location: str | None
    """The address that it was saved from."""
    size: int


@dataclass(frozen=True)
class Unpacked:
    """What `Archive.unpack` has written, or would write in a dry run."""

    folder: Path
    index: Path | None
    """The page to open, or `None` if the filters leave out pages."""
    files: list[UnpackedFile]
    filtered: int
    """How many parts the filters left out."""
    missing: list[Missing]
    warnings: list[Warning]


@dataclass(frozen=True)
class Hit:
    """An archive that `find` has found."""

    file: Path
    title: str | None
    url: str | None
    date: str | None
    """When it was saved, as the archive writes that."""
    timestamp: int | None
    """That date in seconds since 1970."""
    snippet: str
    """The line that best shows the match."""


class Table(list[dict[str, Value]]):
    """A list with a dictionary for each row below the header, which `pandas.DataFrame` takes as it is."""

    def __init__(self, title: str, lines_above: list[str], columns: list[str], rows: Iterable[list[Value]]) -> None:
        super().__init__(dict(zip(columns, row)) for row in rows)
        self.title = title
        """The name of the sheet, the caption or the heading above the table. It may be empty."""
        self.lines_above = lines_above
        """The rows above the header that have only one cell, such as the name of a report."""
        self.columns = columns
        """The keys of each row."""


@dataclass(frozen=True)
class Change:
    """What differs in one place between two archives."""

    kind: str
    """`inserted`, `deleted`, `replaced` or `moved`."""
    before: str
    """The words that stand before it in its line."""
    old: str
    """What the first archive has here, with a line for each block."""
    new: str
    """What the second archive has."""
    after: str
    """The words that stand after it in its line."""
