"""The pages whose main content is marked, as the training, the corpus check and the benchmark all use them."""

import json
import lzma
import re
import sys
import zlib
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple
from urllib.parse import urlparse

SETS = ["wcxb-dev", "trafilatura", "fundus", "magic-html"]
# The sites fall into so many parts, and the first is never trained on.
PARTS = 5
# Under these a country has its sites, as in `example.co.uk`.
SECOND_LEVELS = {"co", "com", "org", "net", "ac", "gov", "edu", "or", "ne"}
# Chinese and Japanese have no spaces, so each of their signs is a word.
WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")


@dataclass
class Page:
    set: str
    # Its line of the set. It has `content`, or else phrases that must be there (`with`) and must not (`without`).
    row: dict[str, Any]
    archive: Path

    @property
    def id(self) -> str:
        return self.archive.stem

    @property
    def site(self) -> str:
        """Hosts under one domain often share their markup, so they are one site."""
        labels = (urlparse(self.row["url"]).hostname or self.id).split(".")
        return ".".join(labels[-3:] if len(labels) > 2 and labels[-2] in SECOND_LEVELS else labels[-2:])

    @property
    def part(self) -> int:
        return zlib.crc32(self.site.encode()) % PARTS

    @property
    def is_held_out(self) -> bool:
        return self.part == 0


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float


def save(name: str, row: dict[str, Any], file: Path) -> Page:
    """Saves a page as `check_article.py` does. `load` has put that tool's folder on the path."""
    from make_quirks import archive, part

    if not file.exists():
        saved = archive(part('text/html; charset="utf-8"', row["url"], row["html"]))
        file.write_bytes(saved.replace(b"Subject: t\r\n", b"", 1))
    return Page(name, row, file)


def load(shared: Path, folder: Path) -> list[Page]:
    """The pages of all sets, each saved as an archive in `folder`."""
    sys.path.insert(0, str(shared / "tools"))
    folder.mkdir(parents=True, exist_ok=True)
    pages = []
    for name in SETS:
        with lzma.open(shared / f"articles/{name}.jsonl.xz", "rt") as lines:
            pages += [save(name, row, folder / f"{name}-{row['id']}.mhtml") for row in map(json.loads, lines)]
    return pages


def words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def mean_score(pages: list[Page], texts: dict[str, str]) -> Score:
    from check_article import page_f1

    return Score(*map(mean, zip(*(page_f1(texts[page.id], page.row) for page in pages), strict=True)))


def scores(pages: list[Page], texts: dict[str, str]) -> dict[str, Score]:
    """The mean scores of each set."""
    sets = defaultdict(list)
    for page in pages:
        sets[page.set].append(page)
    return {name: mean_score(own, texts) for name, own in sets.items()}


def report(title: str, by_set: dict[str, Score]) -> None:
    print(f"  {title}")
    for name, score in by_set.items():
        print(f"    {name:<14} F1 {score.f1:.3f}  precision {score.precision:.3f}  recall {score.recall:.3f}")
    sys.stdout.flush()


def share_misread(pages: list[Page], kinds: dict[str, str | None]) -> float:
    """The share of the articles that are read as a list or a thread."""
    return mean(kinds[page.id] in ("a list", "a thread") for page in pages if page.row["kind"] in ("article", "news"))
