"""Comparing two archives."""

from __future__ import annotations

import os

from ._archive import Archive, open
from ._records import Change


def diff(
    old: Archive | str | os.PathLike[str] | bytes,
    new: Archive | str | os.PathLike[str] | bytes,
    *,
    article: bool = False,
    no_images: bool = False,
) -> list[Change]:
    """What has changed from `old` to `new`, in the order of the page. Each is an archive, a path or bytes.

    It compares words and pictures. `article` keeps to the main content, and `no_images` to the words.
    """
    first, second = (one if isinstance(one, Archive) else open(one) for one in (old, new))
    changes, warnings = first._native.diff(second._native, article, no_images)
    for archive, own in zip((first, second), warnings):
        archive._handle.report(own)
    return [Change(**one) for one in changes]
