"""Holds `--article` and the metadata against the marked pages, and against the cases that once went wrong.

usage: main_content.py SHARED_FOLDER
"""

import json
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import articles
from articles import Page

LEAST_SCORE = 0.86
# The aim is the same for the pages that are held out. This only keeps what is reached today.
LEAST_HELD_OUT = 0.83
LEAST_RIGHT = 0.7
# What rs-trafilatura 0.2.2 scores on all pages of each kind. `make bench` measures it.
PEER = {
    "article": 0.933,
    "collection": 0.664,
    "documentation": 0.939,
    "forum": 0.756,
    "listing": 0.678,
    "product": 0.639,
    "service": 0.829,
}
# For each case, the lines of its Markdown that `--article` leaves out, and what it must have besides the others.
CASES = {
    "thread": (r"\[Forum\]|\[member", ["## member1 · 1 May", "## member4 · 4 May"]),
    "one-block": (None, []),
    "listing": ("Maker", []),
    "headings": (r"\[Home\]", []),
    "code-comments": (r"\[Home\]", []),
    "words-dropped": (r"\[Home\]", []),
    "table": (None, []),
    "inline-style": (r"\[Home\]", []),
    "byline": ("By ", ['title: "Low water"', 'author: "Pond Desk"', "published: 2024-03-09", 'site: "Mill Gazette"']),
}

# Pages of the folder `sites` that are no conversation.
KINDS = {"amazon-list": "list", "dell-list": "list", "github-thread": "thread", "stackoverflow": "thread"}


def mhtml(*arguments: str | Path) -> str:
    return subprocess.run(["mhtml", "-q", *arguments], check=True, capture_output=True).stdout.decode()


def cases_are_right(folder: Path) -> bool:
    wrong = []
    for name, (unwanted, wanted) in CASES.items():
        command = ["convert", folder / f"{name}.mhtml", "--to", "markdown"]
        kept = mhtml(*command, "--article", "--front-matter").splitlines()
        whole = filter(None, mhtml(*command).splitlines())
        is_right = all((line in kept) != bool(unwanted and re.match(unwanted, line)) for line in whole)
        wrong += [] if is_right and all(line in kept for line in wanted) else [name]
    print(f"cases of articles: {len(CASES) - len(wrong)} of {len(CASES)} are right", *wrong, flush=True)
    return not wrong


def kinds_are_right(folder: Path) -> bool:
    def is_right(file: Path) -> bool:
        said = subprocess.run(["mhtml", "-v", "text", "--article", file], check=True, capture_output=True).stderr
        return f"is read as a {KINDS.get(file.stem, 'conversation')}\n" in said.decode()

    wrong = [file.name for file in folder.glob("*.mhtml") if not is_right(file)]
    print(f"kinds of page: {len(wrong)} are wrong", *wrong, flush=True)
    return not wrong


def scores_hold(shared: Path, pages: list[Page], folder: Path) -> bool:
    subprocess.run([sys.executable, "-B", shared / "tools/check_article.py", "--keep", folder], check=True)
    texts = {page.id: (folder / "text" / f"{page.id}.txt").read_text() for page in pages}
    held_out = articles.held_out(pages)
    of_all, of_held_out = articles.scores(pages, texts), articles.scores(held_out, texts)
    articles.report(f"{len(held_out)} held out", of_held_out)
    beats_peer = all(of_all[kind] >= PEER[kind] for kind in PEER)
    return of_all["all"] >= LEAST_SCORE and of_held_out["all"] >= LEAST_HELD_OUT and beats_peer


def bylines_are_right(pages: list[Page]) -> bool:
    """A name counts if the page has it, and is right if one of the two has all words of the other."""
    held_out = {page.id for page in articles.held_out(pages)}
    pages = [page for page in pages if page.author or page.date]
    with ThreadPoolExecutor(2) as pool:
        found = list(pool.map(lambda page: json.loads(mhtml("info", "--json", page.archive)), pages))
    authors, days = [], []
    for page, info in zip(pages, found, strict=True):
        if page.author and page.author.lower() in page.html.lower():
            ours, theirs = (set(articles.words(name)) for name in [info.get("author", ""), page.author])
            authors.append((page.id in held_out, bool(ours) and (ours <= theirs or theirs <= ours)))
        if page.date:
            days.append((page.id in held_out, info.get("published") == page.date[:10]))
    shares = []
    for name, verdicts in [("authors", authors), ("days", days)]:
        for group, own in [("all", verdicts), ("held out", [one for one in verdicts if one[0]])]:
            shares.append(sum(is_right for _, is_right in own) / len(own))
            print(f"  {name}, {group}: {shares[-1]:.0%} of {len(own)} are right", flush=True)
    return min(shares) >= LEAST_RIGHT


def main() -> None:
    shared = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as scratch:
        pages = articles.load(shared, Path(scratch, "saved"))
        outcomes = [cases_are_right(shared / "cases/article"), scores_hold(shared, pages, Path(scratch))]
        sys.exit(not all([*outcomes, kinds_are_right(shared / "sites"), bylines_are_right(pages)]))


main()
