"""What `--article` has to give for each case of the main content and of the metadata that once went wrong."""

import re
import subprocess
from pathlib import Path

NO_AUTHOR, NO_DAY = "^author:", "^published:"
PLAIN_TITLE = '^title: "Draining the pond"'
# Patterns that the Markdown with its front matter must match, and patterns that it must not.
CASES: dict[str, tuple[list[str], list[str]]] = {
    "advert-frame-in-article": ([r"# Draining the pond\n\nThe sluice"], []),
    "article-read-as-thread": (["Next spring"], ["^## ", "by hand"]),
    "author-from-login-link": ([], [NO_AUTHOR]),
    "author-from-speaker-label": ([r"## You\s+How deep is pond number 1", "^## Helper$"], [NO_AUTHOR, "companion"]),
    "author-logged-in": (['^author: "Ann Lee"'], []),
    "author-meta": (['^author: "Committee on Climate Change"'], []),
    "author-split": (['^author: "Ann Lee"'], []),
    "author-von": (['^author: "Von Miller"'], []),
    "byline-beside-date": (['^author: "reed_007"', "^published: 2023-11-08"], []),
    "chat-date-from-text": (['^title: "Pond plan"'], [NO_DAY]),
    "chat-first-attachment": ([r"## You\s+depths.xlsx"], []),
    "chat-title-og": (['^title: "Pond depth"'], []),
    "chat-title-on-page": (['^title: "Pond depth through the year"'], []),
    "chat-without-names": ([r"## You\s+How deep is pond number 4\?\s+## Assistant"], []),
    "content-in-buttons": ([r"DepthReading\s+Reed\s+Sluice\s+Warden\s+NewtCount"], []),
    "date-empty-time": (["^published: 2013-11-19"], []),
    "date-from-table-cell": ([], [NO_DAY]),
    "date-in-text": ([], [NO_DAY]),
    "date-range": ([], [NO_DAY]),
    "date-updated": (["^published: 2024-03-09"], []),
    "last-note-dropped": (["Tracing the"], ["Edit Labels"]),
    "list-drops-sizes": ([r"(?s)(2 lb.*){4}"], []),
    "list-keeps-most-read": (["bank 5"], ["Most read", "Town council"]),
    "list-keeps-recommendations": (["Waders"], ["Inspired", "Kettle"]),
    "question-text-dropped": (["small and shaded", "^published: 2015-04-14", "Heron"], [NO_AUTHOR]),
    "quiz-options-dropped": (["☒ Warbler", "☐ Never", "☐ A bell"], []),
    "related-cards-kept": ([], ["Related", "A keeper talks"]),
    "thread-editor-as-writer": (
        ['^author: "Asker"', "^published: 2013-01-01", "^## Asker .*2013", "^## Grebe .*2013", "frozen"],
        ["^#.*Editor", "2018"],
    ),
    "thread-name-loses-initial": (["^## Heron", "^## Moorhen", "^## Grebe"], []),
    "title-is-section-heading": (['^title: "sluice', r"(?s)This is a program.*^# Project$"], []),
    "title-is-site-name": (['^title: "Draining the mill pond in six steps"'], []),
    "title-with-ornament": ([PLAIN_TITLE], ["- - -"]),
    "wiki-edit-links-and-navbox": (["^## History$"], ["Bodies of water"]),
}


def is_right(file: Path) -> bool:
    command = ["mhtml", "-q", "convert", file, "--to", "markdown", "--article", "--front-matter"]
    markdown = subprocess.run(command, check=True, capture_output=True).stdout.decode()
    wanted, unwanted = ([bool(re.search(one, markdown, re.MULTILINE)) for one in own] for own in CASES[file.stem])
    return all(wanted) and not any(unwanted)


def are_right(folder: Path) -> bool:
    wrong = [name for name in CASES if not is_right(folder / f"{name}.mhtml")]
    print(f"cases of the main content: {len(CASES) - len(wrong)} of {len(CASES)} are right", *wrong, flush=True)
    return not wrong
