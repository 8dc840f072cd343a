"""Finds pictures that an Office page refers to and that `mhtml` neither shows nor reports.

It reads the pages with Python's own parser, so that it does not share our mistakes.
"""

import json
import re
import subprocess
import tempfile
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

OFFICE = re.compile(r"schemas-microsoft-com:(office|vml)|name=.?(ProgId|frSheet)", re.IGNORECASE)
CONDITIONS = re.compile(r"<!(--)?\[(if [^\]]*|endif)\](--)?>")
SHAPES = {f"v:{kind}" for kind in ("shape", "group", "rect", "roundrect", "oval", "image", "background")}


class Pictures(HTMLParser):
    """Each picture's file name with the ids of the shapes around it, and each shape's fallback."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.found: list[tuple[str, set[str]]] = []
        self.fallbacks: dict[str, str] = {}
        self.open_shapes: list[set[str]] = []
        self.known_ids: set[str] = set()
        self.last_shape: set[str] = set()
        self.feed(CONDITIONS.sub("", html))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if tag in SHAPES:
            self.open_shapes.append({attributes[name] for name in ("id", "o:spid") if name in attributes})
        reference = attributes.get("src") if tag == "img" or tag.startswith("v:") else attributes.get("background")
        if reference and not reference.startswith("data:"):
            self.found.append((name_in(reference), set().union(*self.open_shapes)))
            shapes = {*attributes.get("v:shapes", "").replace(",", " ").split()}
            # PowerPoint sometimes names the shape just before by an id that is nowhere on the page.
            if len(shapes) == 1 and not shapes & self.known_ids:
                shapes |= self.last_shape
            self.fallbacks |= dict.fromkeys(shapes, name_in(reference))
        self.last_shape = set()

    def forms_of(self, picture: str) -> set[str]:
        """A picture in VML and its fallback are the same picture, so either may be shown."""
        pairs = [{name, self.fallbacks[shape]} for name, shapes in self.found for shape in shapes & {*self.fallbacks}]
        return {picture}.union(*(pair for pair in pairs if picture in pair))

    def handle_endtag(self, tag: str) -> None:
        if tag in SHAPES and self.open_shapes:
            self.last_shape = self.open_shapes.pop()
            self.known_ids |= self.last_shape


def name_in(address: str) -> str:
    return unquote(re.split(r"[/\\:]", address.strip())[-1]).strip("<>").lower()


def mhtml(*arguments: str | Path) -> str:
    return subprocess.run(["mhtml", "-q", *arguments], capture_output=True).stdout.decode()


def lost_pictures(archive: Path) -> tuple[int, set[str]]:
    """How many pictures the archive's Office pages refer to, and the names of those that are lost."""
    parts = json.loads(mhtml("list", "--json", archive))
    sections = json.loads(mhtml("info", "--json", archive))["sections"]
    headers = [part["index"] for part in parts if name_in(part["location"] or "").startswith("header")]
    pages = [mhtml("cat", "--text", archive, str(index)) for index in [*headers, *{one["part"] for one in sections}]]
    pages = [Pictures(html) for html in pages if OFFICE.search(html)]
    if not pages:
        return 0, set()
    with tempfile.TemporaryDirectory() as folder:
        mhtml("unpack", archive, "-o", folder)
        shown = "".join(Path(folder, name).read_text() for name in {one["file_name"] for one in sections})
    health = json.loads(mhtml("check", "--json", archive))[0]
    reported = {warning["part"] for warning in health["warnings"] if warning["kind"] == "not_drawn"}
    settled, metafiles = {name_in(missing["url"]) for missing in health["missing"]}, set()
    for part in parts:
        names = {name_in(part[field] or "") for field in ("location", "content_id")}
        if f'"{part["file_name"]}"' in shown or part["index"] in reported:
            settled |= names
        elif re.search(r"\.[we]m[fz]$", part["file_name"]):
            metafiles |= names
    lost = {name for page in pages for name, _ in page.found if not page.forms_of(name) & settled}
    # A metafile that we draw has no name in the output, so these can only be counted.
    if len(lost & metafiles) <= len(set(re.findall(r'"data:image/svg\+xml[^"]*', shown))):
        lost -= metafiles
    return sum(len({name for name, _ in page.found}) for page in pages), lost


def none_is_lost(archives: list[Path]) -> bool:
    outcomes = {archive: lost_pictures(archive) for archive in archives}
    for archive, (_, lost) in outcomes.items():
        if lost:
            print(f"{archive.name}: neither shown nor reported: {' '.join(sorted(lost))}")
    total, lost_total = sum(count for count, _ in outcomes.values()), sum(len(lost) for _, lost in outcomes.values())
    print(f"Office: {total} pictures, {lost_total} neither shown nor reported", flush=True)
    return total > 0 and lost_total == 0
