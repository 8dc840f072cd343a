"""Holds the words and pictures of each archive's PDF against those of its page, and has epubcheck read its book.

usage: paper.py SHARED_FOLDER [--keep FOLDER]
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import unicodedata
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

LEAST_KEPT = 0.98
# Real pages of today: chats, dashboards, tables and articles in a site's shell.
PAGES = """akhbar-arabic chatgpt-arabic claude-2026 csdn-2024 databricks deepseek-tables finstore-history gemini-math-ko
    google-forms-quiz jupyter7 notion-database zhihu-column""".split()
# Debian's command is the Java archive itself, which only some kernels know how to start.
EPUBCHECK = ["java", "-XX:TieredStopAtLevel=1", "-jar", "/usr/bin/epubcheck", "--quiet", "--error"]
# The app runs on a display of its own, with no network. Xvfb prints its number once it is ready.
START_X = 'mkfifo ~/x; Xvfb "$DISPLAY" -displayfd 1 -nolisten unix -nolock >~/x 2>~/log & read -r n <~/x; "$@"'
# Servers that start at once with one number remove each other's keymap file, so the number is a process's id.
IN_NAMESPACES = 'DISPLAY=:$$ exec unshare -rn --pid --fork --kill-child --mount-proc "$@"'
ON_DISPLAY = ["sh", "-c", IN_NAMESPACES, "sh", "sh", "-c", START_X, "sh"]


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True).stdout.decode()


def words(text: str) -> list[str]:
    """Scripts without spaces count by the character."""
    return re.findall(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+", unicodedata.normalize("NFKC", text).casefold())


def kept(text: str, printed: str) -> float:
    """Poppler guesses where words end from the gaps between letters, so a word also counts if it has
    joined another or come apart."""
    wanted, found = Counter(words(text)), words(printed)
    lost, letters = wanted - Counter(found), "".join(found)
    missing = sum(min(count, max(0, wanted[word] - letters.count(word))) for word, count in lost.items())
    return 1 - missing / max(wanted.total(), 1)


def lost_pictures(pdf: Path, shown: list[list[int]]) -> int:
    """A picture is known by its size in pixels, and each file that shows needs one of its own."""
    rows = [line.split() for line in output("pdfimages", "-list", pdf).splitlines()[2:]]
    printed = Counter((int(row[3]), int(row[4])) for row in rows if row[2] == "image")
    return (Counter(map(tuple, shown)) - printed).total()


def prints_whole(archive: Path, flags: list[str], folder: Path, pictures: list[list[int]]) -> bool:
    pdf = folder / f"{archive.stem}{''.join(flags)}.pdf"
    with tempfile.TemporaryDirectory() as home:
        command = [*ON_DISPLAY, "mhtml", "convert", archive, "--to", "pdf", "--force", *flags, "-o", pdf]
        environment = os.environ | {"HOME": home, "TMPDIR": home, "XDG_CONFIG_HOME": home}
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)
    if done.returncode:
        print(f"FAIL {pdf.name}: {done.stderr.strip()}", flush=True)
        return False
    printed = output("pdftotext", "-raw", pdf, "-")
    share, pages = kept(output("mhtml", "-q", "text", *flags, archive), printed), printed.count("\f")
    layout = "Reader's layout" if "own layout" in done.stderr else ""
    lost = lost_pictures(pdf, pictures)
    is_whole = share >= LEAST_KEPT and lost == 0 and "cut off on the paper" not in done.stderr
    counted = f"{len(pictures) - lost} of {len(pictures)} pictures" if pictures else ""
    print("ok  " if is_whole else "FAIL", f"{share:6.1%} on {pages:3} pages ", pdf.name, counted, layout, flush=True)
    return is_whole


def book_is_valid(folders: list[Path], book: Path) -> bool:
    """One book has the same pages as a book of each archive would, and takes one start of Java."""
    output("mhtml", "convert", *folders, "--to", "epub", "--force", "-o", book)
    is_valid = subprocess.run([*EPUBCHECK, book]).returncode == 0
    print(f"epubcheck finds {'no error' if is_valid else 'errors'} in the book of all archives", flush=True)
    with zipfile.ZipFile(book) as files:
        embedded = sum(files.read(name).count(b' src="data:') for name in files.namelist() if name.endswith(".xhtml"))
    print(f"{embedded} of its pictures are data: URLs", flush=True)
    return is_valid and embedded == 0


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("shared", type=lambda text: Path(text).resolve())
    parser.add_argument("--keep", type=lambda text: Path(text).resolve())
    options = parser.parse_args()
    shared = options.shared
    archives = [*shared.glob("sites/*.mhtml"), *shared.glob("corpus/blink/*"), *shared.glob("samples/*.[mw]*")]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        folder = options.keep or Path(scratch)
        book = pool.submit(
            book_is_valid, [shared / "corpus", shared / "samples", shared / "pages"], folder / "all.epub"
        )
        jobs = [pool.submit(prints_whole, one, flags, folder, []) for flags in [[], ["--article"]] for one in archives]
        pages = [shared / f"pages/{name}.mhtml" for name in PAGES]
        shown = json.loads(output(sys.executable, "-B", Path(__file__).with_name("shown_pictures.py"), shared, *pages))
        jobs += [pool.submit(prints_whole, one, [], folder, own) for one, own in zip(pages, shown, strict=True)]
        sys.exit(not all([job.result() for job in [book, *jobs]]))


if __name__ == "__main__":
    main()
