"""Times the app from launch until the page scrolls, beside Chromium, and watches its memory."""

import os
import shutil
import signal
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

WIDTH, HEIGHT = 1280, 900
RUNS = 11
# Colours as the frame buffer has them: a link, a name in the chat, and the current match of Find.
LINK, NAME, FOUND = b"\xee\x00\x00", b"\x75\xb4\x42", b"\x2e\x9f\xff"
# Where Linux states a process's share of the memory now, and the most that it has had.
PROPORTIONAL, PEAK = ("smaps_rollup", "Pss:"), ("status", "VmHWM:")


class Screen:
    """An Xvfb whose pixels can be read from a file, which costs the programs on it next to nothing."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        os.environ.update(DISPLAY=":99", NO_AT_BRIDGE="1", DBUS_SESSION_BUS_ADDRESS="disabled:")
        size = f"{WIDTH}x{HEIGHT}x24"
        quiet = {"stderr": subprocess.DEVNULL}
        subprocess.Popen(
            ["Xvfb", ":99", "-screen", "0", size, "-nolisten", "unix", "-nolock", "-fbdir", scratch], **quiet
        )
        time.sleep(1)
        subprocess.Popen(["openbox"], **quiet)
        time.sleep(1)

    def pixels(self, rows: int = HEIGHT) -> bytes:
        """The screen below the bars of either program."""
        with open(self.scratch / "Xvfb_screen0", "rb") as frame:
            frame.seek(-WIDTH * 4 * (HEIGHT - 200), os.SEEK_END)
            return frame.read(WIDTH * 4 * rows)

    def shows_page(self) -> bool:
        """The benchmark pages have links, and nothing else on the screen is that pure blue."""
        return self.pixels().count(LINK) > 20

    def link_places(self) -> set[tuple[int, int]]:
        """Each row of pixels that has some of a link, with the place of the first."""
        pixels, step = self.pixels(), WIDTH * 4
        found = ((start // step, pixels.find(LINK, start, start + step)) for start in range(0, len(pixels), step))
        return {(row, at % step) for row, at in found if at >= 0}

    def moves_with_wheel(self) -> bool:
        """Pictures that arrive only push links down, so links that have gone up were scrolled."""
        before = self.link_places()
        turn_wheel()
        time.sleep(0.03)
        after = self.link_places()
        shifts = Counter(row - new for row, left in before for new, new_left in after if left == new_left)
        return bool(shifts) and shifts.most_common(1)[0][0] > 0 and shifts.most_common(1)[0][1] >= 5

    @contextmanager
    def running(self, command: list[str | Path], home: Path) -> Iterator[subprocess.Popen[bytes]]:
        (home / "tmp").mkdir(exist_ok=True)
        environment = {**os.environ, "HOME": str(home), "XDG_RUNTIME_DIR": str(home), "TMPDIR": str(home / "tmp")}
        process = subprocess.Popen(
            command, env=environment, start_new_session=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            wait_until(lambda: not self.shows_page())
            time.sleep(0.5)
            shutil.rmtree(home / "tmp", ignore_errors=True)

    def launch_times(self, *commands: list[str | Path]) -> list[float]:
        """The median launch of each, after one that fills the caches and the profile.

        They take turns, so that a slow minute of the machine costs each the same.
        """
        programs = [(command, Path(tempfile.mkdtemp(dir=self.scratch)), []) for command in commands]
        for command, home, times in programs * (RUNS + 1):
            start = time.perf_counter()
            with self.running(command, home):
                wait_until(self.shows_page)
                wait_until(self.moves_with_wheel)
                times.append(time.perf_counter() - start)
        return [statistics.median(times[1:]) for _, _, times in programs]

    def compare(self, viewer: Path, archive: Path) -> None:
        flags = ["--no-first-run", "--disable-gpu", "--disable-background-networking", "--hide-crash-restore-bubble"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)
        ours, theirs = self.launch_times([viewer, archive], ["chromium", *flags, archive])
        print(
            f"  {archive.stem:<10} mhtml-viewer {ours:.2f} s, Chromium {theirs:.2f} s, ratio {ours / theirs:.2f}",
            flush=True,
        )

    def chat(self, viewer: Path, archive: Path, last_word: str) -> None:
        # As for every other figure, the input is in the page cache.
        with open(archive, "rb") as file:
            while file.read(1 << 24):
                pass
        start = time.perf_counter()
        with self.running([viewer, archive], Path(tempfile.mkdtemp(dir=self.scratch))) as app:

            def shows(colour: bytes) -> bool:
                time.sleep(0.1)
                return self.pixels().count(colour) > 20

            wait_until(lambda: shows(NAME))
            first_sight = self.pixels()[: WIDTH * 4 * 200]
            wait_until(lambda: turn_wheel() or self.pixels()[: WIDTH * 4 * 200] != first_sight)
            scrolls = time.perf_counter()
            subprocess.run(["xdotool", "key", "ctrl+f", "sleep", "0.3", "type", last_word], check=True)
            wait_until(lambda: shows(FOUND))
            found = time.perf_counter()
            time.sleep(10)
            peak = session_megabytes(app.pid, PEAK)
        print(
            f"  scrolls after {scrolls - start:.1f} s, finds its last word {found - scrolls:.1f} s later, {peak:.0f} MB"
        )

    def churn(self, viewer: Path, archive: Path) -> None:
        """Opens and closes 100 windows beside one that stays."""
        home = Path(tempfile.mkdtemp(dir=self.scratch))
        environment = {**os.environ, "HOME": str(home), "XDG_RUNTIME_DIR": str(home)}
        stays = home / "stays.mht"
        stays.write_text("<html><p>This window stays open.")
        with self.running([viewer, stays], home) as app:
            time.sleep(3)
            for number in range(1, 101):
                link = home / f"{number}.mhtml"
                link.symlink_to(archive)
                subprocess.run([viewer, link], env=environment, check=True)
                wait_until(self.shows_page)
                subprocess.run(["wmctrl", "-F", "-c", link.name], check=True)
                wait_until(lambda: not self.shows_page())
                if number in (1, 10, 25, 50, 75, 100):
                    time.sleep(3)
                    folders = sum(path.is_dir() for path in (home / "tmp").iterdir())
                    print(
                        f"  after {number:>3}: {session_megabytes(app.pid):.0f} MB, {folders} temporary folder",
                        flush=True,
                    )


def turn_wheel() -> None:
    subprocess.run(["xdotool", "mousemove", "400", "500", "click", "--delay", "0", "5"], check=True)


def wait_until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 120
    while not condition():
        if time.monotonic() > deadline:
            raise SystemExit("the screen did not change in two minutes")
        time.sleep(0.02)


def session_megabytes(leader: int, measure: tuple[str, str] = PROPORTIONAL) -> float:
    """The memory of the app and its webview processes."""
    total, (file, label) = 0, measure
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if os.getsid(int(process.name)) == leader:
                total += int((process / file).read_text().split(label)[1].split()[0])
        except (OSError, IndexError):
            continue
    return total * 1024 / 1e6
