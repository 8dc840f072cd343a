"""Times Markdown from the Python package beside its peers, and on two threads. Imports are not timed.

usage: in_python.py ARCHIVE...
"""

import email
import email.policy
import statistics
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import mhtml
from markdownify import markdownify
from markitdown import MarkItDown

# The threads are given at least so many archives, so that they end at nearly the same time.
LEAST_FOR_THREADS = 40


def ours(archive: Path) -> str:
    return mhtml.open(archive).markdown()


def with_email(archive: Path) -> str:
    message = email.message_from_bytes(archive.read_bytes(), policy=email.policy.default)
    page = next(part for part in message.walk() if part.get_content_type() == "text/html")
    return markdownify(page.get_payload(decode=True).decode(page.get_content_charset("utf-8"), "replace"))


def seconds(convert: Callable[[Path], str], files: list[Path], threads: int = 1) -> float:
    with ThreadPoolExecutor(threads) as pool:
        start = time.perf_counter()
        length = sum(map(len, pool.map(convert, files)))
        end = time.perf_counter()
    if length == 0:
        raise SystemExit("there is no Markdown")
    return end - start


def medians(rounds: int, *runs: Callable[[], float]) -> list[float]:
    """They take turns, and the first round only warms the caches."""
    times = [[run() for run in runs] for _ in range(rounds + 1)]
    return [statistics.median(own) for own in zip(*times[1:], strict=True)]


def main() -> None:
    warnings.simplefilter("ignore", mhtml.ArchiveWarning)
    files, converter = [Path(name) for name in sys.argv[1:]], MarkItDown()
    with tempfile.TemporaryDirectory(dir="/dev/shm") as scratch:
        pages = [mhtml.open(file).unpack(Path(scratch, str(at))).index for at, file in enumerate(files)]
        runs = {
            "mhtml": lambda: seconds(ours, files),
            "email, markdownify": lambda: seconds(with_email, files),
            "markitdown": lambda: seconds(lambda page: converter.convert(page).markdown, pages),
        }
        times = medians(5, *runs.values())
    for name, own in zip(runs, times, strict=True):
        print(f"  {name:<20}{own:8.4f} s{own / times[0]:8.2f}x")
    many = files * (LEAST_FOR_THREADS // len(files) + 1)
    one, two = medians(5, lambda: seconds(ours, many), lambda: seconds(ours, many, 2))
    print(f"  two threads have {one / two:.2f} times the speed of one")


main()
