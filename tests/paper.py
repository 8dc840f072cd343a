"""Holds the words of each archive's PDF against those of its text, and has epubcheck read its book.

usage: paper.py SHARED_FOLDER [--keep FOLDER]
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import unicodedata
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

LEAST_KEPT = 0.98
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


def prints_whole(archive: Path, flags: list[str], folder: Path) -> bool:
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
    print(
        f"{'ok  ' if share >= LEAST_KEPT else 'FAIL'} {share:6.1%} on {pages:3} pages  {pdf.name}  {layout}", flush=True
    )
    return share >= LEAST_KEPT


def book_is_valid(folders: list[Path], book: Path) -> bool:
    """One book has the same pages as a book of each archive would, and takes one start of Java."""
    output("mhtml", "convert", *folders, "--to", "epub", "--force", "-o", book)
    is_valid = subprocess.run([*EPUBCHECK, book]).returncode == 0
    print(f"epubcheck finds {'no error' if is_valid else 'errors'} in the book of all archives", flush=True)
    return is_valid


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("shared", type=lambda text: Path(text).resolve())
    parser.add_argument("--keep", type=lambda text: Path(text).resolve())
    options = parser.parse_args()
    shared = options.shared
    archives = [*shared.glob("sites/*.mhtml"), *shared.glob("corpus/blink/*"), *shared.glob("samples/*.[mw]*")]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        folder = options.keep or Path(scratch)
        book = pool.submit(book_is_valid, [shared / "corpus", shared / "samples"], folder / "all.epub")
        jobs = [pool.submit(prints_whole, one, flags, folder) for flags in [[], ["--article"]] for one in archives]
        sys.exit(not all([job.result() for job in [book, *jobs]]))


if __name__ == "__main__":
    main()
