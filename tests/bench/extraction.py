"""Scores and times `--article` beside rs-trafilatura and Python's trafilatura, each on one core."""

import json
import resource
import subprocess
import sys
from pathlib import Path

from command import Bench, Command

sys.path.append(str(Path(__file__).parent.parent))
import articles  # noqa: E402

ONE_CORE = ["taskset", "--cpu-list", "0"]
TRAFILATURA = """
import json, sys, trafilatura
for line in sys.stdin:
    url, html = json.loads(line)
    print(json.dumps(trafilatura.extract(html, url=url) or ""))
"""


def time_of_children() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def timed(command: Command, given: str = "") -> tuple[str, float]:
    """The processor's time. The runs take minutes, during which the clock would count other programs too."""
    start = time_of_children()
    done = subprocess.run([*ONE_CORE, *command], input=given.encode(), capture_output=True, check=False)
    return done.stdout.decode(), time_of_children() - start


def compare(bench: Bench, shared: Path, cache: Path) -> None:
    """The peers are handed the bare pages, while we read the archives."""
    peers, pages = cache / "extractors/bin", articles.load(shared, cache / "marked")
    held_out = [page for page in pages if page.is_held_out]
    bare, out = bench.scratch / "bare", bench.scratch / "texts"

    def report(name: str, seconds: float, texts: list[str]) -> None:
        by_id = {page.id: text for page, text in zip(pages, texts, strict=True)}
        print(f"{name}: {seconds:.1f} s, {1000 * seconds / len(pages):.1f} ms for a page")
        articles.report("all pages, most of which we were trained on", articles.scores(pages, by_id))
        articles.report("held out", articles.scores(held_out, by_id))

    print(f"\nmain content of {len(pages)} pages")
    _, seconds = timed([bench.mhtml, "-q", "convert", cache / "marked", "--to", "text", "--article", "-o", out])
    report("mhtml", seconds, [(out / f"{page.id}.txt").read_text() for page in pages])

    # One of its programs takes a page at a time, and the other takes many and also writes Markdown.
    # It is given the time of the quicker.
    runs = [timed([peers / "extract_stdin", "--url", page.row["url"]], page.row["html"]) for page in pages]
    bare.mkdir()
    for page in pages:
        (bare / f"{page.id}.html").write_text(page.row["html"])
    seconds = min(sum(seconds for _, seconds in runs), timed([peers / "batch_markdown", bare, out])[1])
    report("rs-trafilatura", seconds, [json.loads(output or "{}").get("main_content", "") for output, _ in runs])

    given = "".join(json.dumps([page.row["url"], page.row["html"]]) + "\n" for page in pages)
    output, seconds = timed([peers / "python", "-c", TRAFILATURA], given)
    report("trafilatura", seconds, [json.loads(line) for line in output.splitlines()])
