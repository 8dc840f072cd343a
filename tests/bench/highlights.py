"""Times paging through a page in the window, with 1,000 highlights and with none."""

import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from window import Screen, turn_wheel, wait_until

PARAGRAPHS, PAGES, RUNS = 1000, 40, 3
# The colour of a highlight, as the frame buffer has it.
YELLOW = b"\x66\xe0\xff"


def compare(screen: Screen, viewer: Path) -> None:
    rest = "The warden walks around the pond each morning, and writes down what she has seen there. " * 3
    page = "".join(f"<p>Visit {n} found newts. {rest}<a href=/{n}>More of it</a>" for n in range(PARAGRAPHS))
    quotes = [{"type": "TextQuoteSelector", "exact": f"Visit {n} found newts"} for n in range(PARAGRAPHS)]
    plain, marked = screen.scratch / "plain.mht", screen.scratch / "marked.mht"
    for archive in [plain, marked]:
        archive.write_text(f"<!doctype html><html>{page}")
    notes = {"items": [{"target": {"selector": quote}} for quote in quotes]}
    Path(f"{marked}.notes.json").write_text(json.dumps(notes))

    runs = [[page_through(screen, viewer, one, one == marked) for one in [plain, marked]] for _ in range(RUNS)]
    without, with_all = map(statistics.median, zip(*runs, strict=True))
    print(f"  {PAGES} pages: {without:.2f} s without, {with_all:.2f} s with, ratio {with_all / without:.2f}")


def page_through(screen: Screen, viewer: Path, archive: Path, is_marked: bool) -> float:
    with screen.running([viewer, archive], Path(tempfile.mkdtemp(dir=screen.scratch))):
        wait_until(screen.shows_page)
        wait_until(lambda: not is_marked or YELLOW in screen.pixels())
        turn_wheel()
        time.sleep(1)
        start = time.perf_counter()
        for _ in range(PAGES):
            before = screen.pixels(100)
            subprocess.run(["xdotool", "key", "--delay", "0", "Next"], check=True)
            wait_until(lambda before=before: screen.pixels(100) != before)
        return time.perf_counter() - start
