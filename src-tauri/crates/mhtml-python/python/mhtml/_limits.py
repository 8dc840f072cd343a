"""The limits that `open` and `find` take."""

from __future__ import annotations

from typing import TypedDict

from ._errors import UsageError


class Limits(TypedDict, total=False):
    """Bounds on what an archive may cost, as keywords of `open` and `find`. Past one, the result is `LimitError`."""

    max_size: int
    """Bytes of all parts together, and of one result. The default is 32 GiB."""
    max_parts: int
    """The number of parts. The default is 1,000,000."""
    max_depth: int
    """Multiparts inside each other, up to 256. The default is 32."""
    max_header_size: int
    """Bytes of one part's headers. The default is 16 MiB."""
    max_frame_depth: int
    """Frames and imports inside each other, up to 48. The default is 16."""
    max_inline_size: int
    """Bytes of repeated copies in a page, or of empty and repeated cells in `tables`. The default is 512 MiB."""
    max_ratio: int
    """Unpacked bytes for each packed one, in a wrapper of more than 256 MiB. The default is 200."""


def opening(encoding: str | None, limits: Limits) -> dict[str, object]:
    """The choices for opening an archive, as the native module takes them."""
    for name, value in limits.items():
        if name not in Limits.__annotations__:
            raise TypeError(f"unexpected keyword argument {name!r}; the limits are {', '.join(Limits.__annotations__)}")
        if not isinstance(value, int) or not 0 <= value < 2**64:
            raise UsageError(f"{name} has to be a whole number from 0 to 2**64 - 1, and is {value!r}")
    return {"encoding": encoding, "limits": limits}
