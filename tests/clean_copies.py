"""Holds the clean copy of each page in SHARED_FOLDER/pages to that page's first screen in Chromium, and its words.

usage: clean_copies.py SHARED_FOLDER [FOLDER_FOR_PICTURES [NAME]...]
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

SHARED = Path(sys.argv[1]).resolve()
sys.path.append(str(SHARED / "tools"))
from chromium import chromium, isolate, render  # noqa: E402
from fidelity import difference, side_by_side  # noqa: E402

MOST_CHANGED_PIXELS = 0.01
MOST_PAGES_THAT_DIFFER = 3


def mhtml(*arguments: str | Path) -> bytes:
    return subprocess.run(["mhtml", "-q", *arguments], check=True, capture_output=True).stdout


def words(archive: Path) -> Counter[str]:
    return Counter(re.findall(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+", mhtml("text", archive).decode()))


def changed_words(page: Path, copy: Path) -> list[str]:
    before, after = words(page), words(copy)
    changes = {"loses": before - after, "adds": after - before}
    return [f"it {verb} {some.total()} words: {[*some][:24]}" for verb, some in changes.items() if some]


def keeps_nothing_planted(copy: Path) -> bool:
    case = SHARED / "cases/clean/hidden-personal.mhtml"
    mhtml("convert", case, "--to", "html", "--clean", "-f", "-o", copy)
    return b"SECRET" in mhtml("convert", case, "--to", "html") and b"SECRET" not in copy.read_bytes()


def main() -> None:
    isolate()
    pages = [page for page in sorted(SHARED.glob("pages/*.mhtml")) if page.stem.startswith(tuple(sys.argv[3:] or [""]))]
    same_look = same_words = 0
    with chromium() as browser, tempfile.TemporaryDirectory() as scratch:
        original, copy = Path(scratch, "original.mhtml"), Path(scratch, "copy.mhtml")
        is_case_right = keeps_nothing_planted(copy)
        for page in pages:
            data = page.read_bytes()
            # Chromium reads CRLF archives only.
            original.write_bytes(data if b"\r\n" in data[:200] else data.replace(b"\n", b"\r\n"))
            mhtml("convert", page, "--to", "mhtml", "--clean", "-f", "-o", copy)
            before, after = (render(browser, file).picture for file in (original, copy))
            (share, mask), changes = difference(before, after), changed_words(page, copy)
            same_look, same_words = same_look + (share <= MOST_CHANGED_PIXELS), same_words + (not changes)
            print(f"{page.stem}: {'; '.join([f'{share:.2%} of pixels', *changes])}", flush=True)
            if sys.argv[2:]:
                side_by_side(before, after, mask).save(Path(sys.argv[2], f"{page.stem}.png"))
    print(f"of {len(pages)} clean copies, {same_look} look the same and {same_words} have the same words")
    looks_right = len(pages) - same_look <= MOST_PAGES_THAT_DIFFER
    sys.exit(not (pages and is_case_right and looks_right and same_words == len(pages)))


main()
