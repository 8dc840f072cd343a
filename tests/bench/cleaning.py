"""Times a clean copy with one word blacked out, until it has been read back and saved."""

import statistics
import subprocess
from pathlib import Path


def once(command: Path, archive: Path, scratch: Path) -> tuple[float, float]:
    """In seconds and megabytes."""
    flags = ["--to", "mhtml", "--clean", "--redact", "Ann Lee", "-f", "-o", scratch / "clean.mhtml"]
    timed = ["/usr/bin/time", "-f%e %M", command, "-q", "convert", archive, *flags]
    seconds, kilobytes = subprocess.run(timed, capture_output=True, text=True, check=True).stderr.split()
    return float(seconds), int(kilobytes) * 1024 / 1e6


def measure(command: Path, groups: dict[str, list[Path]], scratch: Path) -> None:
    for name, archives in groups.items():
        times, sizes = zip(*(once(command, archive, scratch) for archive in archives), strict=True)
        print(
            f"  {name:<12} median {statistics.median(times):.2f} s, most {max(times):.2f} s, {max(sizes):.0f} MB",
            flush=True,
        )
