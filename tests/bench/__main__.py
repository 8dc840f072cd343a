"""Measures mhtml beside its peers. `make bench` runs this in a network namespace with loopback alone."""

import argparse
import subprocess
import tempfile
from pathlib import Path

import archives
import cleaning
import collection
import comparing
import extraction
import highlights
from command import Bench
from window import Screen

SECTIONS = [
    "pages",
    "unpack",
    "markdown",
    "python",
    "article",
    "diff",
    "clean",
    "list",
    "preview",
    "scale",
    "index",
    "launch",
    "chat",
    "highlights",
    "churn",
    "folder",
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; default: all")
    for name in ["--binaries", "--shared", "--cache"]:
        parser.add_argument(name, type=lambda text: Path(text).resolve(), required=True)
    options = parser.parse_args()
    sections = options.sections or SECTIONS
    options.cache.mkdir(parents=True, exist_ok=True)

    def archive(name: str) -> Path:
        return archives.standard(options.shared, options.cache, name)

    with tempfile.TemporaryDirectory(dir="/dev/shm") as scratch:
        bench = Bench(options.binaries / "mhtml", options.cache / "peers", Path(scratch))
        if "pages" in sections:
            bench.real_pages(sorted(options.shared.glob("pages/*.mhtml")))
        if "unpack" in sections:
            for name in archives.STANDARD:
                bench.compare(archive(name))
        if "markdown" in sections:
            for name in ["typical", "text-heavy"]:
                bench.markdown(archive(name))
        if "python" in sections:
            in_python = [options.cache / "python/bin/python", "-B", Path(__file__).with_name("in_python.py")]
            real = [*options.shared.glob("sites/*.mhtml"), *options.shared.glob("corpus/blink/*")]
            for name, files in [
                ("typical, 10 times", [archive("typical")] * 10),
                (f"{len(real)} real pages", sorted(real)),
            ]:
                print(f"\nMarkdown from Python, of {name}", flush=True)
                subprocess.run([*in_python, *files], check=True)
        if "article" in sections:
            extraction.compare(bench, options.shared, options.cache)
        if "diff" in sections:
            print("\ncomparing text-heavy")
            comparing.measure(
                options.binaries / "mhtml", archive("text-heavy"), options.shared / "saves/pairs", Path(scratch)
            )
        if "clean" in sections:
            print("\na clean copy")
            groups = {"real pages": sorted(options.shared.glob("pages/*.mhtml"))}
            groups |= {name: [archive(name)] for name in ["text-heavy", "large"]}
            cleaning.measure(options.binaries / "mhtml", groups, Path(scratch))
        if "list" in sections:
            bench.listing(archive("large"))
        if "preview" in sections:
            print("\npreview for Quick Look")
            for one in [*map(archive, archives.STANDARD), archives.qq(options.cache)]:
                bench.preview(one)
        if "scale" in sections:
            bench.scaling(archive("large"), archive("huge"))
            bench.chat_export(archives.qq(options.cache))
        if "index" in sections:
            for count in collection.SIZES:
                collection.index(bench, collection.make(options.shared, options.cache, count))
        if {"launch", "chat", "highlights", "churn", "folder"} & {*sections}:
            screen, viewer = Screen(Path(scratch)), options.binaries / "mhtml-viewer"
        if "launch" in sections:
            print("\nlaunch until the page scrolls")
            for name in archives.STANDARD:
                screen.compare(viewer, archive(name))
        if "chat" in sections:
            print("\nchat export in the window")
            screen.chat(viewer, archives.qq(options.cache), archives.QQ_LAST_WORD)
        if "highlights" in sections:
            print("\npaging through 1,000 highlights")
            highlights.compare(screen, viewer)
        if "churn" in sections:
            print("\nopening and closing 100 archives")
            screen.churn(viewer, archive("typical"))
        if "folder" in sections:
            print("\n10,000 archives in the window")
            collection.browse(screen, viewer, collection.make(options.shared, options.cache, collection.SIZES[-1]))


main()
