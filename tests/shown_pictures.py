"""Prints, as JSON, the width and the height of each picture of each archive that `check_structure.py` counts.

usage: shown_pictures.py SHARED_FOLDER FILE...

Drawings are left out, since a PDF has them as shapes.
"""

import json
import sys
from pathlib import Path

sys.path.append(str(Path(sys.argv[1]) / "tools"))
from check_structure import SHOWN, mhtml  # noqa: E402
from check_text import opened  # noqa: E402
from chromium import chromium, isolate  # noqa: E402
from playwright.sync_api import Browser  # noqa: E402

SIZES = """addresses => addresses.map(address => {
  const image = [...document.images].find(one => one.currentSrc == address), own = new Image();
  own.src = address;
  return own.naturalWidth ? [own.naturalWidth, own.naturalHeight] : [image.naturalWidth, image.naturalHeight];
})"""


def sizes(browser: Browser, file: Path) -> list[list[int]]:
    saved = {part["location"] for part in mhtml("list", file, "--json") if "svg" not in part["media_type"]}
    with opened(browser, file) as page:
        return page.evaluate(SIZES, sorted(set(page.evaluate(SHOWN)["pictures"]) & saved))


def main() -> None:
    isolate()
    with chromium() as browser:
        print(json.dumps([sizes(browser, Path(file)) for file in sys.argv[2:]]))


main()
