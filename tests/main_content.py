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
from statistics import mean

import articles
import main_cases
from articles import Page

# These keep what is reached on the pages that are held out of training.
LEAST_SCORES = {"wcxb-dev": 0.82, "trafilatura": 0.925, "fundus": 0.93, "magic-html": 0.79}
LEAST_RECALL = 0.91
MOST_MISREAD = 0.02
# Of the authors and days that we give, and of those that the pages have.
LEAST_RIGHT, LEAST_GIVEN = 0.92, 0.65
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


def read(page: Page) -> tuple[str | None, str]:
    """What the page is read as, and its main content."""
    done = subprocess.run(["mhtml", "-v", "text", "--article", page.archive], capture_output=True, check=True)
    kind = re.search(r"is read as (.+)", done.stderr.decode())
    return kind and kind[1], done.stdout.decode()


def scores_hold(pages: list[Page]) -> bool:
    with ThreadPoolExecutor(2) as pool:
        found = dict(zip((page.id for page in pages), pool.map(read, pages), strict=True))
    scores = articles.scores(pages, {id: text for id, (_, text) in found.items()})
    articles.report(f"{len(pages)} pages that are held out", scores)
    misread = articles.share_misread(pages, {id: kind for id, (kind, _) in found.items()})
    print(f"  {misread:.1%} of their articles are read as a list or a thread", flush=True)
    holds = all(score.f1 >= LEAST_SCORES[name] and score.recall >= LEAST_RECALL for name, score in scores.items())
    return holds and misread <= MOST_MISREAD


def judge_author(page: Page, info: dict[str, str]) -> tuple[bool, bool | None] | None:
    """Whether the page has its labelled author, and whether ours is right. None for a page with no label.

    A name is right if either it or the label has all words of the other.
    """
    label = page.row.get("author")
    if not label:
        return None
    label = "; ".join(label) if isinstance(label, list) else label
    ours, theirs = (set(articles.words(name)) for name in [info.get("author", ""), label])
    is_in_markup = re.split("[,;]", label)[0].lower() in page.row["html"].lower()
    return is_in_markup, (ours <= theirs or theirs <= ours) if ours else None


def judge_day(page: Page, info: dict[str, str]) -> tuple[bool, bool | None] | None:
    """The same for the day. A page may write that in any way, so each counts as having it."""
    label, ours = page.row.get("date"), info.get("published")
    return (True, ours and ours == label[:10]) if label else None


def bylines_are_right(pages: list[Page]) -> bool:
    pages = [page for page in pages if page.row.get("author") or page.row.get("date")]
    lines = mhtml("info", "--json", *(page.archive for page in pages)).split("\n")[:-1]
    holds = True
    for name, judge in [("authors", judge_author), ("days", judge_day)]:
        verdicts = [one for page, line in zip(pages, lines, strict=True) if (one := judge(page, json.loads(line)))]
        right = mean(is_right for _, is_right in verdicts if is_right is not None)
        given = mean(is_right is not None for has_it, is_right in verdicts if has_it)
        print(f"  {name} of {len(verdicts)} pages: {given:.1%} are given, and {right:.1%} of those right", flush=True)
        holds &= right >= LEAST_RIGHT and given >= LEAST_GIVEN
    return holds


def main() -> None:
    shared = Path(sys.argv[1])
    outcomes = [cases_are_right(shared / "cases/article"), kinds_are_right(shared / "sites")]
    outcomes.append(main_cases.are_right(shared / "cases/main"))
    with tempfile.TemporaryDirectory() as scratch:
        pages = articles.load(shared, Path(scratch))
        outcomes += [scores_hold([page for page in pages if page.is_held_out]), bylines_are_right(pages)]
    sys.exit(not all(outcomes))


main()
