"""Times the index of a folder beside a scan and beside Recoll, and the folder's list in the window."""

import base64
import itertools
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from command import Bench, report
from window import WIDTH, Screen, session_megabytes, wait_until

SIZES = [1_000, 10_000]
SYLLABLES = [first + second for first in "bdfghklmnprstvz" for second in "aeiou"]
VOCABULARY = 200_000
WORDS_IN_ARCHIVE = 2_000
ROW_HEIGHT = 68


def word(rank: int) -> str:
    """Frequent words are short, as in a language."""
    rest, last = divmod(rank, len(SYLLABLES))
    return (word(rest - 1) if rest else "") + SYLLABLES[last]


def make(shared: Path, cache: Path, count: int) -> Path:
    """Archives of about 200 kB with a page, a style sheet and three pictures. Words follow Zipf's law."""
    folder = cache / f"collection-{count}"
    if folder.exists():
        return folder
    sys.path.insert(0, str(shared / "tools"))
    from make_benchmarks import css, png, qp

    rng, unfinished = random.Random(count), folder.with_suffix(".unfinished")
    words = [word(rank) for rank in range(VOCABULARY)]
    weights = list(itertools.accumulate(1 / (rank + 1) for rank in range(VOCABULARY)))
    sheet = qp(css(rng, 1, 40_000, []))
    for number in range(count):
        site, text = f"https://site{number % 200}.example", rng.choices(words, cum_weights=weights, k=WORDS_IN_ARCHIVE)
        rows = (
            f'<div class="row s1-c{at} column wide" id="p{at}"><span class="text plain">{" ".join(text[at : at + 7])}'
            f'</span> <a class="link" href="{site}/wiki/{at}?from=page&amp;n={number}">{text[at + 7]}</a></div>\n'
            for at in range(0, WORDS_IN_ARCHIVE, 8)
        )
        head = f'<!DOCTYPE html><title>{" ".join(text[:5])}</title><link rel="stylesheet" href="a.css">'
        page = head + "".join(f'<img src="{at}.png">' for at in range(3)) + "".join(rows)
        parts = [("text/html", "quoted-printable", "page", qp(page)), ("text/css", "quoted-printable", "a.css", sheet)]
        for at in range(3):
            picture = base64.encodebytes(png(rng, 23_000)).replace(b"\n", b"\r\n")
            parts.append(("image/png", "base64", f"{at}.png", picture))
        path = unfinished / f"{number // 100}" / f"{number}.mhtml"
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "wb") as out:
            out.write(
                f"From: <Saved by Blink>\r\nDate: {number % 28 + 1} Sep 2026 12:00:00 -0000\r\nMIME-Version: 1.0\r\n"
                'Content-Type: multipart/related; type="text/html"; boundary="--Boundary--"\r\n\r\n'.encode()
            )
            for kind, encoding, name, body in parts:
                out.write(
                    f"\r\n----Boundary--\r\nContent-Type: {kind}\r\nContent-Transfer-Encoding: {encoding}\r\n"
                    f"Content-Location: {site}/{name}\r\n\r\n".encode()
                    + body
                )
            out.write(b"\r\n----Boundary----\r\n")
    return unfinished.rename(folder)


def megabytes_in(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e6


def index(bench: Bench, folder: Path) -> None:
    """The indexes are written beside the collection, to the disk, as a user's would be."""
    rare = word(VOCABULARY // 10)
    print(f"\n{folder.name}, {megabytes_in(folder):.0f} MB")
    with tempfile.TemporaryDirectory(dir=folder.parent) as caches:
        cached = ["env", f"XDG_CACHE_HOME={caches}"]
        scan = bench.measure(folder, [bench.mhtml, "search", "-F", rare, folder], 1)
        report("mhtml search", scan, scan)
        report("first find", bench.measure(folder, [*cached, bench.mhtml, "find", rare, folder], 0), scan)
        report("find, unchanged", bench.measure(folder, [*cached, bench.mhtml, "find", rare, folder], 9), scan)
        print(f"  the index has {megabytes_in(Path(caches)):.0f} MB", flush=True)
        queries = [f"{rare} ", f"{word(0)} {word(1)} ", f'"{word(0)} {word(1)}"', word(0), word(0)[0]]
        subprocess.run([*cached, bench.mhtml.parent / "examples/time_queries", folder, *queries], check=True)

        recoll = Path(caches) / "recoll"
        recoll.mkdir()
        (recoll / "recoll.conf").write_text(f"topdirs = {folder}\nnoaspell = 1\n")
        (recoll / "mimemap").write_text(".mhtml = message/rfc822\n")
        report("recollindex", bench.measure(folder, ["recollindex", "-c", recoll], 0), scan)
        report("the same, unchanged", bench.measure(folder, ["recollindex", "-c", recoll], 0), scan)
        report("recollq", bench.measure(folder, ["recollq", "-c", recoll, "-A", rare], 9), scan)
        found = subprocess.run(["recollq", "-c", recoll, "-b", rare], capture_output=True, check=True).stdout
        print(f"  Recoll has {len(found.splitlines())} hits, and its index {megabytes_in(recoll):.0f} MB", flush=True)


def browse(screen: Screen, viewer: Path, folder: Path) -> None:
    home, start = Path(tempfile.mkdtemp(dir=folder.parent)), time.perf_counter()

    def list_pixels() -> bytes:
        """Those of one archive's row. Reading more would take the time that the app needs to draw."""
        pixels = screen.pixels(ROW_HEIGHT)
        return b"".join(pixels[at + 80 * 4 : at + 260 * 4] for at in range(0, len(pixels), WIDTH * 4))

    def wheel(turns: int) -> subprocess.Popen[bytes]:
        return subprocess.Popen(f"xdotool mousemove 150 400 click --repeat {turns} --delay 16 5".split())

    def frames_in_a_second() -> float:
        turning, began, frames, last = wheel(180), time.perf_counter(), 0, list_pixels()
        while turning.poll() is None:
            time.sleep(0.004)
            now = list_pixels()
            frames, last = frames + (now != last), now
        return frames / (time.perf_counter() - began)

    with screen.running([viewer, folder], home) as app:
        # Only letters have so many shades.
        wait_until(lambda: len(set(list_pixels())) > 100)
        listed, busy = time.perf_counter() - start, frames_in_a_second()
        # The command shares the index, so it answers when the app has finished.
        find = [viewer.with_name("mhtml"), "find", word(0), folder]
        subprocess.run(find, env={**os.environ, "HOME": str(home)}, capture_output=True, check=True)
        print(f"  list after {listed:.1f} s, indexed after {time.perf_counter() - start:.1f} s")
        time.sleep(3)
        print(f"  scrolls at {busy:.0f} frames a second while indexing, and {frames_in_a_second():.0f} afterwards")
        for number in range(1, 101):
            before = screen.link_places()
            subprocess.run(["xdotool", "key", "Down"], check=True)
            wait_until(lambda before=before: screen.shows_page() and screen.link_places() != before)
            if number in (1, 10, 25, 50, 75, 100):
                time.sleep(3)
                memory, temporary = session_megabytes(app.pid), megabytes_in(home / "tmp")
                print(f"  after {number:>3}: {memory:.0f} MB, {temporary:.2f} MB of temporary files", flush=True)
    shutil.rmtree(home)
