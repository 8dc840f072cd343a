"""Times `mhtml diff` on two versions of a long page, and on two long pages that have nothing to do with each other."""

import random
import re
import subprocess
from pathlib import Path

EDITS = 200


def later_version(archive: Path, scratch: Path) -> Path:
    """The same with some words replaced by others of their length, which leaves each line of the message whole."""
    text, dice = bytearray(archive.read_bytes()), random.Random(1)
    words = [found.span(1) for found in re.finditer(rb"<p[^>\n]*>[A-Za-z]+ ([a-z]{4,}) ", text)]
    for start, end in dice.sample(words, EDITS):
        text[start:end] = b"q" * (end - start)
    (scratch / "later.mhtml").write_bytes(text)
    return scratch / "later.mhtml"


def unrelated(archive: Path, scratch: Path) -> Path:
    """The same with other vowels in all words that stand between spaces."""
    shifted = bytes.maketrans(b"aeiou", b"eioua")
    text = re.sub(rb"(?<= )[a-z]+(?= [a-z]+[ .,])", lambda word: word[0].translate(shifted), archive.read_bytes())
    (scratch / "unrelated.mhtml").write_bytes(text)
    return scratch / "unrelated.mhtml"


def measure(command: Path, archive: Path, pairs: Path, scratch: Path) -> None:
    cases = {
        "two versions": [archive, later_version(archive, scratch)],
        "two versions, main content": ["--article", archive, scratch / "later.mhtml"],
        "unrelated": [archive, unrelated(archive, scratch)],
        "a real pair, main content": ["--article", *sorted(pairs.glob("mdn-blob-*"))],
    }
    for name, arguments in cases.items():
        timed = ["/usr/bin/time", "-q", "-f%e %M", command, "-q", "diff", *arguments]
        printed = subprocess.run(timed, capture_output=True, text=True)
        (seconds, kilobytes), count = printed.stderr.split(), printed.stdout.splitlines()[-1]
        print(f"  {name:<28} {seconds} s, {int(kilobytes) * 1024 / 1e6:.0f} MB, {count}", flush=True)
