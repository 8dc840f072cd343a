"""Makes a marked page into one whose classes and address tell nothing, as those of many web apps do."""

import re
import zlib
from pathlib import Path

import articles
from articles import Page

NAMING = re.compile(r"""(\s(?:class|id|for|aria-controls|data-testid|data-component)=)("[^"]*"|'[^']*')""")


def disguised(page: Page, folder: Path) -> Page:
    """Names that were the same stay the same, since a style's names do too."""

    def generated(name: re.Match[str]) -> str:
        return f"x{zlib.crc32((page.site + name[0]).encode())}"

    html = NAMING.sub(lambda found: found[1] + re.sub(r"""[^\s"']+""", generated, found[2]), page.row["html"])
    row = page.row | {"html": html, "url": f"https://{page.site}/{zlib.crc32(page.id.encode())}"}
    folder.mkdir(exist_ok=True)
    return articles.save(page.set, row, folder / f"disguised-{page.archive.name}")
