"""One part of an archive."""

from __future__ import annotations

from typing import Any

from ._errors import UsageError
from ._handle import Handle


class Part:
    """A page, a style sheet, a picture or any other resource of an archive."""

    def __init__(self, handle: Handle, info: dict[str, Any]) -> None:
        self._handle = handle
        self.index: int = info["index"]
        """Its place in `Archive.parts`, by which blocks and warnings name it."""
        self.media_type: str = info["media_type"]
        """Its real type, such as `image/png`, which may differ from the one that the archive states."""
        self.category: str = info["category"]
        """`page`, `style`, `image`, `font`, `media`, `script`, `text` or `other`."""
        self.location: str | None = info["location"]
        """The address that it was saved from."""
        self.content_id: str | None = info["content_id"]
        """Its `Content-ID`, without the angle brackets."""
        self.file_name: str = info["file_name"]
        """A safe name of our making, which it gets when the archive is unpacked into an empty folder."""
        self.size: int = info["size"]
        """The number of bytes that `read` gives."""
        self.charset: str | None = info["charset"]
        """The charset of a part that is text."""
        self.root: bool = info["root"]
        """Whether the archive opens on this part."""

    def read(self) -> bytes:
        """Its bytes as they were saved. Unlike every other result, they may hold scripts."""
        content, warnings = self._handle.native.read(self.index, as_text=False)
        self._handle.report(warnings)
        return content

    def read_text(self) -> str:
        """The same decoded by its `charset`, with `\\n` for each line end."""
        if self.charset is None:
            raise UsageError(f"part {self.index} is {self.media_type}, not text")
        content, warnings = self._handle.native.read(self.index, as_text=True)
        self._handle.report(warnings)
        return content

    def __repr__(self) -> str:
        return f"<mhtml.Part {self.index} {self.file_name!r}, {self.media_type}, {self.size} bytes>"
