"""The marked pages of WCXB, as the training, the corpus check and the benchmark all use them."""

import json
import lzma
import re
import sys
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from urllib.parse import urlparse

# One site in five is never trained or tuned on.
PARTS = 5


@dataclass
class Page:
    id: str
    url: str
    kind: str
    author: str | None
    date: str | None
    content: str
    html: str
    archive: Path

    @property
    def site(self) -> str:
        return ".".join((urlparse(self.url).hostname or "").removeprefix("www.").split(".")[-3:])

    @property
    def part(self) -> int:
        """All pages of a site lie in one part, since they share their markup."""
        return zlib.crc32(self.site.encode()) % PARTS

    @property
    def is_trained_on(self) -> bool:
        return self.part != 0

    @property
    def domain(self) -> str:
        labels = self.site.split(".")
        return (
            self.site if len(labels) > 2 and labels[1] in {"co", "com", "org", "ac", "gov"} else ".".join(labels[-2:])
        )


def held_out(pages: list[Page]) -> list[Page]:
    """Sites under one domain often share their markup, so a page counts only if none of them was trained on."""
    trained = {page.domain for page in pages if page.is_trained_on}
    return [page for page in pages if page.domain not in trained]


def load(shared: Path, folder: Path) -> list[Page]:
    """Saves each page in `folder` as `check_article.py` does."""
    sys.path.insert(0, str(shared / "tools"))
    from make_quirks import archive, part

    folder.mkdir(parents=True, exist_ok=True)
    with lzma.open(shared / "articles/wcxb-dev.jsonl.xz", "rt") as lines:
        rows = map(json.loads, lines)
        fields = ["id", "url", "kind", "author", "date", "content", "html"]
        pages = [Page(**{name: row[name] for name in fields}, archive=folder / f"{row['id']}.mhtml") for row in rows]
    for page in pages:
        if not page.archive.exists():
            saved = archive(part('text/html; charset="utf-8"', page.url, page.html))
            page.archive.write_bytes(saved.replace(b"Subject: t\r\n", b"", 1))
    return pages


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def f1(found: str, marked: str) -> float:
    ours, theirs = Counter(words(found)), Counter(words(marked))
    both = ours.total() + theirs.total()
    return 2 * (ours & theirs).total() / both if both else 1.0


def scores(pages: list[Page], texts: dict[str, str]) -> dict[str, float]:
    """The mean F1 for each kind of page, and for `all`."""
    kinds = defaultdict(list)
    for page in pages:
        score = f1(texts[page.id], page.content)
        kinds["all"].append(score)
        kinds[page.kind].append(score)
    return {kind: mean(values) for kind, values in sorted(kinds.items())}


def report(name: str, by_kind: dict[str, float]) -> None:
    print(f"  {name:<28}" + "  ".join(f"{kind} {score:.3f}" for kind, score in by_kind.items()), flush=True)
