"""Opens each save of SHARED_FOLDER/saves, and holds it against its row in `sources.tsv`.

usage: saves.py SHARED_FOLDER

A save passes when its unpacked page shows its phrase in Chromium, asks for nothing outside, loads as many pictures as
Chromium loads from the save itself, and when `info` has its address.
"""

import csv
import json
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

SHARED = Path(sys.argv[1]).resolve()
sys.path.append(str(SHARED / "tools"))
from chromium import chromium, isolate  # noqa: E402
from playwright.sync_api import Browser  # noqa: E402

# SingleFile's bar and the buttons of its notes lie in shadow roots, so they do not count.
COUNT_PICTURES = """() => {
  for (const image of document.images) image.loading = "eager";
  return Promise.all([...document.images].map(image => image.decode().then(() => 1, () => 0)))
    .then(loaded => loaded.reduce((sum, one) => sum + one, 0));
}"""


def mhtml(*arguments: str | Path) -> str:
    return subprocess.run(["mhtml", "-q", *arguments], check=True, capture_output=True).stdout.decode()


def pages_as_saved(save: Path, scratch: Path) -> list[Path]:
    """What a browser can open of the save with no help from us."""
    if not zipfile.is_zipfile(save):
        return [save]
    with zipfile.ZipFile(save) as files:
        files.extractall(scratch)
    return [*scratch.glob("index.*html")] or [*scratch.glob("*/index.*html")]


def look_at(browser: Browser, pages: list[Path]) -> tuple[str, int, list[str]]:
    """Their text, how many pictures they load, and all that they ask for."""
    text, pictures, requests = "", 0, []
    for file in pages:
        page = browser.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.goto(file.as_uri())
        for frame in (frame for frame in page.frames if frame.url.startswith(("file:", "about:srcdoc"))):
            text += frame.evaluate("document.body?.innerText ?? ''")
            pictures += frame.evaluate(COUNT_PICTURES)
        page.close()
    return "".join(text.split()), pictures, requests


def shortfalls(browser: Browser, row: dict[str, str]) -> list[str]:
    save, phrase = SHARED / "saves" / row["path"], "".join(row["phrase"].split())
    info = json.loads(mhtml("info", "--json", save))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "ours")
        mhtml("unpack", save, "-o", folder)
        text, pictures, requests = look_at(browser, [folder / one["file_name"] for one in info["sections"]])
        _, saved_pictures, _ = look_at(browser, pages_as_saved(save, Path(scratch, "theirs")))
    faults = {
        f"the page does not show {row['phrase']!r}": phrase not in text,
        f"the text lacks {row['phrase']!r}": phrase not in "".join(mhtml("text", save).split()),
        f"{pictures} of {saved_pictures} pictures": pictures < saved_pictures,
        f"its address is {info['url']}": (info["url"] or "") != row["url"],
        "it asks for other files": not all(url.startswith((folder.as_uri(), "data:")) for url in requests),
    }
    found = [fault for fault, holds in faults.items() if holds]
    print("FAIL" if found else "ok  ", row["path"], f"{pictures} of {saved_pictures} pictures", *found, flush=True)
    return found


def main() -> None:
    isolate()
    with open(SHARED / "saves/sources.tsv", encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE) if row["phrase"]]
    with chromium() as browser:
        failed = [row for row in rows if shortfalls(browser, row)]
    sys.exit(bool(failed) or not rows)


main()
