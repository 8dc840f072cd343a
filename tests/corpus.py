"""Holds the `mhtml` on PATH against a corpus of real archives, with the tools that come with it.

usage: corpus.py SHARED_FOLDER [CHECK]
"""

import csv
import email
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import office_pictures

# Chromium hides this page's custom elements for good, and we show them.
SHOWS_MORE_THAN_CHROMIUM = "web-components.mhtml"
SINGLE_FILE = "mkdir {dir} && mhtml convert {archive} --to html -o {dir}/index.html"
PREVIEW = "mkdir {dir} && mhtml-quicklook {archive} > {dir}/index.html"
# A check often waits for its browser, so more of them run at once than there are cores.
CHECKS_AT_ONCE = (os.cpu_count() or 1) + 1


def listed_archives(corpus: Path) -> list[Path]:
    with open(corpus / "expected.tsv", encoding="utf-8") as table:
        return [corpus / row["path"] for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)]


def mhtml(*arguments: str | Path) -> bytes:
    return subprocess.run(["mhtml", "-q", *arguments], check=True, capture_output=True).stdout


def base64_agrees_with_python(archives: list[Path]) -> bool:
    files = compared = differing = 0
    for archive in archives:
        message = email.message_from_bytes(archive.read_bytes())
        leaves = [part for part in message.walk() if not part.is_multipart()]
        theirs = [
            part.get_payload(decode=True)
            for part in leaves
            if str(part["content-transfer-encoding"]).strip().lower() == "base64"
        ]
        # After a BOM, or with CR CR LF, Python misses the headers without calling that a defect.
        if any(part.defects for part in message.walk()) or "content-type" not in message:
            continue
        parts = json.loads(mhtml("list", "--json", archive))
        ours = [mhtml("cat", archive, str(part["index"])) for part in parts if part["transfer_encoding"] == "base64"]
        files, compared = files + 1, compared + len(theirs)
        if ours != theirs:
            differing += 1
            print(f"{archive.name}: {len(ours)} base64 parts differ from Python's {len(theirs)}")
    print(
        f"base64: {compared} parts of {files} archives compared with Python's, {differing} archives differ", flush=True
    )
    return differing == 0


def library_test(name: str, archives: list[Path]) -> bool:
    """Runs a test of the library's that needs real archives. These flags find it already built."""
    flags = ["--locked", "--workspace", "--features", "smoke", "--test", "library"]
    environment = os.environ | {"ARCHIVES": "\n".join(map(str, archives))}
    return subprocess.run(["cargo", "test", "-q", *flags, "--", "--ignored", name], env=environment).returncode == 0


def has_structure(tool: Path, archives: list[Path]) -> bool:
    """The tool lets one page in twenty fail, but none may lack a picture."""
    done = subprocess.run([sys.executable, "-B", tool, *archives], capture_output=True, text=True)
    print(done.stdout, end="", flush=True)
    judged = [line for line in done.stdout.splitlines() if line.startswith(("ok", "FAIL"))]
    return done.returncode == 0 and len(judged) == len(archives) and not any(" pictures " in line for line in judged)


def run(script: Path, *arguments: str | Path) -> bool:
    return subprocess.run([sys.executable, "-B", script, *arguments]).returncode == 0


def run_apart(shared: Path, name: str) -> bool:
    """Runs one check in a process of its own, and prints all its output together."""
    start = time.monotonic()
    command = [sys.executable, "-B", __file__, shared, name]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    print(f"{done.stdout}== {name}: {time.monotonic() - start:.0f} s\n", end="", flush=True)
    return done.returncode == 0


def checks_of(shared: Path) -> dict[str, Callable[[], bool]]:
    corpus = shared / "corpus"

    def tool(name: str, *arguments: str | Path) -> bool:
        return run(shared / "tools" / name, *arguments)

    further = [*shared.glob("samples/*.mht*"), *shared.glob("word-text/*.mht")]
    from_chrome = [*corpus.glob("blink/*"), *corpus.glob("chromium-*/*")]
    listed = listed_archives(corpus)
    apps = [*shared.glob("pages/*.mhtml"), *shared.glob("sites/*.mhtml")]
    return {
        "PDFs and books": lambda: run(Path(__file__).with_name("paper.py"), shared),
        "base64": lambda: base64_agrees_with_python(listed),
        "Office's pictures": lambda: office_pictures.none_is_lost([*listed, *further]),
        "Word's text": lambda: tool("check_word.py"),
        "text of Chrome's files": lambda: tool("check_text.py", *from_chrome, *shared.glob("samples/*.mhtml"), *apps),
        "text of unpacked pages": lambda: run(
            Path(__file__).with_name("reading.py"), shared, *listed, *shared.glob("samples/*.mht*")
        ),
        "every word": lambda: library_test("every_word_of_real", [*apps, *listed]),
        "highlights": lambda: library_test(
            "passages_of_real", sorted([*shared.glob("pages/*.mhtml"), *shared.glob("samples/*.mht*")])
        ),
        "random edits": lambda: library_test(
            "random_edits_of_real_pages_are_told", sorted(shared.glob("pages/*.mhtml"))
        ),
        "pairs of saves": lambda: run(Path(__file__).with_name("pairs.py"), shared),
        "structure": lambda: has_structure(shared / "tools/check_structure.py", [*apps, *corpus.glob("blink/*")]),
        "posts": lambda: tool("check_posts.py"),
        "main content": lambda: run(Path(__file__).with_name("main_content.py"), shared),
        "folders": lambda: tool("check_corpus.py"),
        "single files": lambda: tool("check_corpus.py", "--unpack", SINGLE_FILE),
        "MHTML files": lambda: run(Path(__file__).with_name("as_mhtml.py"), shared),
        "clean copies": lambda: run(Path(__file__).with_name("clean_copies.py"), shared),
        "other saves": lambda: run(Path(__file__).with_name("saves.py"), shared),
        "containment of previews": lambda: library_test(
            "previews_of_real", [*listed, *further, *shared.glob("samples/*.webarchive")]
        ),
        "previews": lambda: tool("check_corpus.py", "--unpack", PREVIEW),
        "pixels": lambda: tool(
            "fidelity.py", *sorted(path for path in from_chrome if path.name != SHOWS_MORE_THAN_CHROMIUM)
        ),
    }


def main() -> None:
    shared = Path(sys.argv[1]).resolve()
    checks = checks_of(shared)
    if len(sys.argv) > 2:
        sys.exit(not checks[sys.argv[2]]())
    with ThreadPoolExecutor(CHECKS_AT_ONCE) as pool:
        outcomes = dict(zip(checks, pool.map(lambda name: run_apart(shared, name), checks), strict=True))
    # On a busy machine the two screenshots may catch different frames of a moving picture.
    outcomes["pixels"] = outcomes["pixels"] or run_apart(shared, "pixels")
    # The output is long, and its end may be all that a log keeps.
    if failed := [name for name, has_passed in outcomes.items() if not has_passed]:
        sys.exit(f"failed: {', '.join(failed)}")


main()
