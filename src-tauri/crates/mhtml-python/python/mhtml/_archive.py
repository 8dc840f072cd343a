"""Opening an archive, and all that can be made of it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeVar, cast

from . import _native
from ._errors import StrictError, UsageError, in_one_line
from ._handle import Handle
from ._limits import Limits, opening
from ._part import Part
from ._records import Finding, Missing, Note, Section, Table, Unpacked, UnpackedFile, Warning

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Fact = TypeVar("_Fact")
_FORMATS = {
    ".html": "html",
    ".txt": "text",
    ".md": "markdown",
    ".json": "json",
    ".xlsx": "xlsx",
    ".epub": "epub",
    ".mhtml": "mhtml",
}


class _BinaryFile(Protocol):
    def read(self) -> bytes: ...


def open(
    source: str | os.PathLike[str] | bytes | bytearray | memoryview | _BinaryFile,
    *,
    encoding: str | None = None,
    strict: bool = False,
    **limits: Unpack[Limits],
) -> Archive:
    """Opens a path, the bytes of an archive, or a file in binary mode. The source is never changed.

    It may be MHTML, an e-mail, plain HTML or a Safari archive, also in a ZIP or gzip file. `encoding` is a charset
    such as `shift_jis` for every text part that has no BOM. With `strict`, any guess or repair is a `StrictError`.
    The other keywords are the `Limits`.

    Bad input raises `Error`, and a missing file `FileNotFoundError`.
    """
    choices, file = opening(encoding, limits), None
    if isinstance(source, (str, os.PathLike)):
        native = _native.open(file := Path(source), choices)
    else:
        content = source.read() if hasattr(source, "read") else source
        if not isinstance(content, (bytes, bytearray, memoryview)):
            raise TypeError(f"expected a path, bytes or a file in binary mode, and got {type(source).__name__}")
        native = _native.open(bytes(content), choices)
    archive = Archive(Handle(native, file))
    if strict and (repairs := archive.warnings):
        archive.close()
        raise StrictError(f"strict allows no guess or repair: {in_one_line(repairs)}", file)
    return archive


class Archive:
    """What `open` gives. It reads its file on demand, and threads can share it.

    `article` keeps only the main content of a web page, and `all` adds what the page hides, such as closed menus.
    `no_images` replaces each picture with its alternative text. A call whose result rests on a repair or a guess
    issues an `ArchiveWarning`.
    """

    def __init__(self, handle: Handle) -> None:
        self._handle, self._native = handle, handle.native
        self._known: dict[str, object] = {}

    def _once(self, name: str, work: Callable[[], _Fact]) -> _Fact:
        # Before Python 3.12, `cached_property` has one lock for all archives, so threads would take turns.
        if name not in self._known:
            self._known[name] = work()
        return cast(_Fact, self._known[name])

    def _about(self, name: str) -> str | None:
        return self._once("metadata", self._native.metadata).get(name)

    @property
    def title(self) -> str | None:
        """The page's headline, else its title without the name of its site, else the subject."""
        return self._about("title")

    @property
    def url(self) -> str | None:
        """The address that the page was saved from."""
        return self._about("url")

    @property
    def author(self) -> str | None:
        """Who wrote it. Several names have semicolons between them."""
        return self._about("author")

    @property
    def published(self) -> str | None:
        """The day on which it was published, or on which an Office document was made, as `2024-03-09`."""
        return self._about("published")

    @property
    def site(self) -> str | None:
        """The name of the site."""
        return self._about("site")

    @property
    def description(self) -> str | None:
        """The page's own summary."""
        return self._about("description")

    @property
    def date(self) -> str | None:
        """When it was saved, as the archive writes that."""
        return self._about("date")

    @property
    def timestamp(self) -> int | None:
        """That date in seconds since 1970."""
        return self._once("summary", self._native.summary).get("timestamp")

    @property
    def producer(self) -> str | None:
        """The program that saved it."""
        return self._about("producer")

    @property
    def metadata(self) -> dict[str, str | int]:
        """Those from `title` to `producer` that are known, as a new dictionary."""
        about = self._once("metadata", self._native.metadata)
        return {name: value for name, value in about.items() if isinstance(value, (str, int))}

    @property
    def kind(self) -> str:
        """What the file turned out to be: `mhtml`, `email`, `html`, `safari`, `single_page`, `complete_page`, `maff`
        or `scrapbook`."""
        return str(self._once("summary", self._native.summary)["kind"])

    @property
    def headers(self) -> list[tuple[str, str]]:
        """The name and the value of each of the archive's own headers, in order."""
        return [(one["name"], one["value"]) for one in self._once("summary", self._native.summary)["headers"]]

    @property
    def sha256(self) -> str:
        """The checksum of the file."""
        return self._once("sha256", self._native.sha256)

    @property
    def sections(self) -> list[Section]:
        """Its pages, sheets, slides or steps. There is at least one."""
        return [Section(**one) for one in self._once("metadata", self._native.metadata)["sections"]]

    @property
    def parts(self) -> tuple[Part, ...]:
        """Its parts, in the order of the file. The first use reads the whole archive, for their sizes."""
        return self._once("parts", lambda: tuple(Part(self._handle, info) for info in self._native.parts()))

    @property
    def warnings(self) -> list[Warning]:
        """Every repair and guess that the archive needs, and then what else earlier calls have warned of.

        The first use reads the whole archive.
        """
        found = [Warning(**one) for one in self._once("health", self._native.check)["warnings"]]
        return list(dict.fromkeys([*found, *self._handle.warned_of]))

    @property
    def missing(self) -> list[Missing]:
        """The resources that were never saved. The first use reads the whole archive."""
        return [Missing(**one) for one in self._once("health", self._native.check)["missing"]]

    def privacy(self) -> list[Finding]:
        """What it holds and its pages do not show, at most 200 of each kind. An empty list does not make it safe."""
        report = self._native.privacy()
        self._handle.report(report["warnings"])
        return [Finding(**one) for one in report["findings"]]

    def notes(self) -> list[Note]:
        """Its highlights and notes as they are on the disk now, in the order of the page."""
        notes, warnings = self._native.notes()
        self._handle.report(warnings)
        plain = ["id", "text", "colour", "created", "found", "link"]
        return [
            Note(quote=one["quote"] and one["quote"]["exact"], **{name: one[name] for name in plain}) for one in notes
        ]

    def text(self, *, article: bool = False, all: bool = False) -> str:
        """The text that the page shows, with that of its frames and sheets."""
        content, warnings = self._native.convert("text", _reading(article=article, all=all))
        self._handle.report(warnings)
        return content

    def markdown(
        self,
        *,
        article: bool = False,
        all: bool = False,
        no_images: bool = False,
        front_matter: bool = False,
        notes: bool = False,
    ) -> str:
        """The same in GitHub's flavour of Markdown, with its pictures as `data:` URLs.

        `front_matter` starts it with the title, the author and the source as YAML. `notes` marks your highlights.
        """
        reading = _reading(article=article, all=all, no_images=no_images, front_matter=front_matter, notes=notes)
        content, warnings = self._native.convert("markdown", reading)
        self._handle.report(warnings)
        return content

    def html(self, *, article: bool = False, notes: bool = False) -> str:
        """One page that holds all that it uses, and runs no script. With `article` it has Reader's layout."""
        content, warnings = self._native.convert("html", _reading(article=article, notes=notes))
        self._handle.report(warnings)
        return content

    def blocks(self, *, article: bool = False, all: bool = False, no_images: bool = False) -> Iterator[dict[str, Any]]:
        """Yields each block of the document model, as a dictionary with the fields that it has in JSON."""
        for piece in self._native.blocks(_reading(article=article, all=all, no_images=no_images)):
            if isinstance(piece, dict):
                yield piece
            else:
                self._handle.report(piece)

    def tables(self, *, article: bool = False, all: bool = False, header: bool | None = None) -> list[Table]:
        """Each sheet and each table of data. A cell is a number, a date or a time only if its value is certain.

        `header` says whether a table starts with the names of its columns. Without it, the header is the rows that
        the page marks as such, or else a first row that alone is bold or that stands above a column of numbers.
        """
        tables, warnings = self._native.tables(header, _reading(article=article, all=all))
        self._handle.report(warnings)
        return [Table(**one) for one in tables]

    def save(
        self,
        path: str | os.PathLike[str],
        to: Literal["html", "text", "markdown", "json", "xlsx", "epub", "mhtml"] | None = None,
        *,
        article: bool = False,
        all: bool = False,
        no_images: bool = False,
        front_matter: bool = False,
        save_images: bool = False,
        notes: bool = False,
        clean: bool = False,
        redact: str | Iterable[str] = (),
        remove: str | Iterable[str] = (),
        no_origin: bool = False,
        force: bool = False,
    ) -> None:
        """Writes one file, in the format `to` or else in that of its extension. It appears only once it is complete.

        `save_images` puts the pictures of Markdown in a folder beside it. A file that is there already is a
        `FileExistsError`, unless `force` replaces it. The archive itself is never replaced.

        `clean` writes MHTML or HTML with only what the page shows. With it, `redact` has texts to black out, `remove`
        has CSS selectors of what is to go, and `no_origin` leaves out the address and the date.
        """
        format = to or _FORMATS.get(Path(path).suffix.lower(), "")
        if format not in _FORMATS.values():
            raise UsageError(f"`to` has to be one of {', '.join(_FORMATS.values())}, unless the extension tells which")
        reading = _reading(
            article=article,
            all=all,
            no_images=no_images,
            front_matter=front_matter,
            save_images=save_images,
            notes=notes,
            clean=clean,
        )
        for name, is_chosen in reading.items():
            if is_chosen and not _native.fits(name, format):
                formats = [one for one in _FORMATS.values() if _native.fits(name, one)]
                raise UsageError(f"{name} is not for {format}, only for {', '.join(formats)}")
        if no_images and save_images:
            raise UsageError("no_images cannot be used with save_images")
        cleaning = {"redact": _listed(redact), "remove": _listed(remove), "no_origin": bool(no_origin)}
        if clean and (article or notes):
            raise UsageError("clean cannot be used with article or notes")
        if clean:
            self._handle.report(self._native.save_clean(Path(path), format, cleaning, bool(force)))
        elif any(cleaning.values()):
            raise UsageError("redact, remove and no_origin need clean=True")
        else:
            self._handle.report(self._native.save(Path(path), format, reading, bool(force), bool(save_images)))

    def unpack(
        self,
        folder: str | os.PathLike[str],
        *,
        no_css: bool = False,
        no_images: bool = False,
        html_only: bool = False,
        images_only: bool = False,
        dry_run: bool = False,
        clear: bool = False,
    ) -> Unpacked:
        """Writes a folder that any browser opens, and takes all of it back if that fails or is stopped.

        Files that are there already are kept, and a clash gets a number. `clear` replaces all that the folder
        holds instead. `dry_run` reports the same, and creates and clears nothing.
        """
        if images_only and (html_only or no_images):
            raise UsageError("images_only cannot be used with html_only or no_images")
        if not os.fspath(folder):
            # `Path` would take this for the current folder, which `clear` would then empty.
            raise UsageError("the folder has no name")
        only = "page" if html_only else "image" if images_only else None
        without = [category for category, is_out in [("style", no_css), ("image", no_images)] if is_out]
        choices = {"only": only, "without": without, "dry_run": bool(dry_run), "clear": bool(clear)}
        done = self._native.unpack(Path(folder), choices)
        return Unpacked(
            folder=Path(folder),
            index=done["index"],
            files=[UnpackedFile(**one) for one in done["files"]],
            filtered=done["filtered"],
            missing=[Missing(**one) for one in done["health"]["missing"]],
            warnings=self._handle.report(done["health"]["warnings"]),
        )

    def close(self) -> None:
        """Lets go of the file. That also happens when the archive and its parts are no longer used."""
        self._native.close()

    def __enter__(self) -> Archive:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<mhtml.Archive of {'bytes' if self._handle.file is None else repr(str(self._handle.file))}>"


def _reading(**choices: object) -> dict[str, bool]:
    return {name: bool(choice) for name, choice in choices.items()}


def _listed(texts: str | Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)
