"""Times `mhtml unpack` and `mhtml list` beside the floor and the peers, with output on tmpfs."""

import hashlib
import re
import shutil
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import archives

Command = list[str | Path]
TO_MARKDOWN = ["convert", "in.mhtml", "--to", "markdown", "-o", "out/note.md"]


@dataclass
class Figure:
    seconds: float
    megabytes: float


class Bench:
    def __init__(self, mhtml: Path, peers: Path, scratch: Path) -> None:
        self.mhtml, self.peers, self.scratch = mhtml, peers, scratch
        self.work = scratch / "work"

    def fresh_folder(self, archive: Path) -> None:
        """Peers write beside their input, so every run finds the archive linked into an empty folder."""
        shutil.rmtree(self.work, ignore_errors=True)
        (self.work / "out").mkdir(parents=True)
        (self.work / "in.mhtml").symlink_to(archive)

    def measure(self, archive: Path, command: Command, runs: int) -> Figure:
        """The median wall time, after one run that warms the cache and gives the peak memory.

        With no further runs it is the time of that one.
        """
        times = []
        peak = self.scratch / "peak"
        for prefix in [["/usr/bin/time", "-f%M", f"-o{peak}"], *[[]] * runs]:
            self.fresh_folder(archive)
            start = time.perf_counter()
            subprocess.run(
                [*prefix, *command], cwd=self.work, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            times.append(time.perf_counter() - start)
        return Figure(statistics.median(times[1:] or times), int(peak.read_text()) * 1024 / 1e6)

    def unpack(self, archive: Path, runs: int) -> Figure:
        return self.measure(archive, [self.mhtml, "unpack", "in.mhtml", "-o", "out"], runs)

    def verify_pictures(self, archive: Path) -> None:
        written = {hashlib.sha256(path.read_bytes()).hexdigest() for path in self.work.glob("out/*.png")}
        if written != set(archive.with_suffix(".sha256").read_text().split()):
            raise SystemExit(f"{archive.name}: the pictures are not those that went in")

    def go_converter(self) -> Command:
        program = self.peers / "mhtml_converter/bin/mhtml-to-html-linux-amd64"
        program.chmod(0o755)
        return [program, "-o", "index.html", "in.mhtml"]

    def real_pages(self, pages: list[Path]) -> None:
        """The programs take turns on each page, so that a slow spell of the machine hits both."""
        print(f"\n{len(pages)} real pages{'unpack':>26}{'Go converter':>18}{'Markdown':>18}")
        rows = []
        for page in pages:
            ours, theirs = self.unpack(page, 11), self.measure(page, self.go_converter(), 11)
            rows.append([ours.seconds, theirs.seconds, theirs.seconds / ours.seconds, ours.megabytes])
            rows[-1].append(self.measure(page, [self.mhtml, *TO_MARKDOWN], 11).seconds)
            report_page(page.stem, *rows[-1])
        for name, pick in [("median", statistics.median), ("least", min), ("most", max)]:
            report_page(name, *map(pick, zip(*rows, strict=True)))

    def compare(self, archive: Path) -> None:
        runs = 31 if archive.stat().st_size < 10e6 else 9
        ours = self.unpack(archive, runs)
        self.verify_pictures(archive)
        result = self.scratch / "result"
        (self.work / "out").rename(result)
        modules = self.peers / "node_modules"
        others: dict[str, tuple[Command, int]] = {
            "cp -r (the floor)": (["cp", "-r", result, "out"], runs),
            "Go converter": (self.go_converter(), runs),
            "fast-mhtml": (["node", "-e", f"require('{modules}/fast-mhtml').Processor.convert('in.mhtml')"], 3),
            "mhtml-to-html": ([modules / ".bin/mhtml-to-html", "in.mhtml", "--output", "index.html"], 1),
        }
        print(f"\n{archive.stem}, {archive.stat().st_size / 1e6:.0f} MB")
        report("mhtml unpack", ours, ours)
        for name, (command, count) in others.items():
            report(name, self.measure(archive, command, count), ours)
        shutil.rmtree(result)

    def markdown(self, archive: Path) -> None:
        """pandoc reads no MHTML, so it is handed our unpacked page, and does not embed its pictures."""
        page = self.scratch / "page"
        subprocess.run([self.mhtml, "-q", "unpack", archive, "-o", page], check=True)
        is_small = archive.stat().st_size < 10e6
        convert: Command = [self.mhtml, *TO_MARKDOWN]
        ours = self.measure(archive, convert, 31 if is_small else 9)
        pandoc: Command = ["pandoc", "-f", "html", "-t", "gfm", page / "index.html", "-o", "out/note.md"]
        print(f"\nMarkdown of {archive.stem}")
        report("mhtml convert", ours, ours)
        report("with --save-images", self.measure(archive, [*convert, "--save-images"], 9), ours)
        report("pandoc", self.measure(archive, pandoc, 5 if is_small else 1), ours)
        shutil.rmtree(page)

    def preview(self, archive: Path) -> None:
        """The time includes printing the attachments as base64, which Quick Look does not need."""
        figure = self.measure(archive, [self.mhtml.with_name("mhtml-quicklook"), "in.mhtml"], 9)
        report(archive.stem, figure, figure)

    def listing(self, archive: Path) -> None:
        ours = self.measure(archive, [self.mhtml, "list", "in.mhtml"], 15)
        print(f"\nlisting {archive.stem}")
        report("mhtml list", ours, ours)
        report("cp of the file", self.measure(archive, ["cp", "in.mhtml", "copy"], 15), ours)

    def scaling(self, large: Path, huge: Path) -> None:
        base = self.unpack(large, 9)
        print("\nten times large")
        report("large", base, base)
        report("huge", self.unpack(huge, 3), base)
        self.verify_pictures(huge)

    def chat_export(self, archive: Path) -> None:
        figure = self.unpack(archive, 1)
        out = self.work / "out"
        sources = re.findall(rb'<IMG src="([^"]+)"', (out / "index.html").read_bytes())
        is_whole = len(sources) == archives.QQ_PICTURES and all(
            (out / name.decode()).read_bytes() == archives.qq_picture(number) for number, name in enumerate(sources)
        )
        if not is_whole:
            raise SystemExit(f"{archive.name}: the page does not point at the pictures that went in")
        print(f"\nchat export, {archive.stat().st_size / 1e9:.1f} GB")
        report("mhtml unpack", figure, figure)


def report(name: str, figure: Figure, base: Figure) -> None:
    print(
        f"  {name:<20}{figure.seconds:8.4f} s{figure.seconds / base.seconds:8.2f}x{figure.megabytes:7.0f} MB",
        flush=True,
    )


def report_page(name: str, ours: float, theirs: float, ratio: float, megabytes: float, markdown: float) -> None:
    print(f"  {name:<22}{ours:7.4f} s{megabytes:4.0f} MB{theirs:9.4f} s{ratio:6.2f}x{markdown:16.4f} s", flush=True)
