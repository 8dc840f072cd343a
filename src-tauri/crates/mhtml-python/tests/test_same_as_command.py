"""Python gives what the command gives, for every fixture."""

import json
from dataclasses import asdict
from functools import cache
from pathlib import Path

import pytest

import mhtml
from support import FIXTURES, command, files_in

EVERY_FIXTURE = sorted(
    path for path in FIXTURES.rglob("*") if path.is_file() and path.suffix not in [".png", ".css", ".json"]
)
CONVERSIONS = [
    ("text", []),
    ("text", ["article"]),
    ("text", ["all"]),
    ("markdown", []),
    ("markdown", ["article", "no_images"]),
    ("markdown", ["all", "front_matter"]),
    ("markdown", ["notes"]),
    ("html", []),
    ("html", ["notes"]),
    ("html", ["article"]),
    ("json", []),
    ("json", ["all", "no_images"]),
]
WITH_FOLDER = ["complete_page", "scrapbook"]

pytestmark = pytest.mark.filterwarnings("ignore::mhtml.ArchiveWarning")
for_every_fixture = pytest.mark.parametrize("file", EVERY_FIXTURE, ids=lambda file: file.name)


def flags(choices):
    return [f"--{choice.replace('_', '-')}" for choice in choices]


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """Runs the command once on all fixtures, and gives its report on each."""

    @cache
    def run(name, *arguments):
        output = ["-o", tmp_path_factory.mktemp(name)] if name in ["convert", "unpack"] else []
        lines = [] if name == "info" else ["--lines"]
        printed = command(name, *EVERY_FIXTURE, "--json", *lines, *output, *arguments).stdout
        return {Path(report["file"]): report for report in map(json.loads, printed.splitlines())}

    return run


def outcome(report, work):
    """What `work` gives, unless the command has failed. Then it has to fail for the same reason."""
    if "error" not in report:
        return work()
    with pytest.raises(mhtml.Error) as failure:
        work()
    assert report["error"].split("; raise it")[0] in str(failure.value)
    return None


def test_nearly_every_fixture_is_compared_by_its_output(reports):
    failed = [file for file, report in reports("convert", "--to", "text").items() if "error" in report]
    assert len(EVERY_FIXTURE) > 100
    assert len(failed) < 3


@for_every_fixture
def test_conversions(file, reports):
    for to, choices in CONVERSIONS:
        report = reports("convert", "--to", to, *flags(choices))[file]

        def convert(to=to, choices=choices):
            archive, keywords = mhtml.open(file), dict.fromkeys(choices, True)
            return list(archive.blocks(**keywords)) if to == "json" else getattr(archive, to)(**keywords).encode()

        if (ours := outcome(report, convert)) is not None:
            theirs = Path(report["output"]).read_bytes()
            assert ours == (json.loads(theirs)["blocks"] if to == "json" else theirs), (to, choices)


@for_every_fixture
def test_facts(file, reports):
    info, health = reports("info")[file], reports("check")[file]
    if archive := outcome(info, lambda: mhtml.open(file if info.get("kind") in WITH_FOLDER else file.read_bytes())):
        names = "title url author published site description date timestamp producer".split()
        assert {name: getattr(archive, name) for name in names} == {name: info.get(name) for name in names}
        assert archive.metadata == {name: info[name] for name in names if info.get(name) is not None}
        assert (archive.kind, archive.sha256) == (info["kind"], info["sha256"])
        assert archive.headers == [(one["name"], one["value"]) for one in info["headers"]]
        assert [asdict(one) for one in archive.sections] == info["sections"]
        assert [asdict(one) for one in archive.warnings] == health["warnings"]
        assert [asdict(one) for one in archive.missing] == health["missing"]
        assert sum(len(part.read()) for part in archive.parts) == info["stats"]["unpacked_size"]


@for_every_fixture
def test_folders(file, reports):
    for choices in [[], ["no_css", "no_images"], ["html_only"], ["images_only"]]:
        report, folder = reports("unpack", *flags(choices))[file], Path("-".join(["out", *choices]))

        def unpack(folder=folder, choices=choices):
            return mhtml.open(file).unpack(folder, **dict.fromkeys(choices, True))

        if done := outcome(report, unpack):
            assert files_in(folder) == files_in(Path(report["folder"]))
            assert ([asdict(one) for one in done.files], done.filtered) == (report["files"], report["filtered"])


def test_notes():
    file = FIXTURES / "cases/saves/single.html"
    [theirs], [ours] = json.loads(command("notes", "--json", file).stdout)["notes"], mhtml.open(file).notes()
    assert (ours.quote, ours.text, ours.found) == ("The newts are back", "Tell the warden.", True)
    assert (ours.id, ours.link) == (theirs["id"], theirs["link"])


def test_diff():
    old, new = FIXTURES / "sample.mhtml", FIXTURES / "workbook.mht"
    theirs = json.loads(command("diff", "--json", old, new).stdout)["changes"]
    assert [asdict(one) for one in mhtml.diff(old, mhtml.open(new))] == theirs != []
    assert mhtml.diff(old, old.read_bytes(), article=True) == []


def test_parts():
    file = FIXTURES / "letter.mht"
    listed = json.loads(command("list", "--json", file).stdout)
    parts = mhtml.open(file).parts
    assert len(parts) == len(listed) == 3
    for part, theirs in zip(parts, listed):
        ours = {name: value for name, value in vars(part).items() if not name.startswith("_")}
        assert ours.items() <= theirs.items()
        assert part.read() == command("cat", file, part.index).stdout
    assert parts[0].read_text().encode() == command("cat", file, "root", "--text").stdout


@pytest.mark.parametrize(
    ("name", "choices"),
    [("a.md", ["save_images"]), ("a.html", []), ("a.txt", []), ("A.JSON", ["no_images"])],
)
def test_saved_files(name, choices):
    to = Path(name).suffix[1:].lower()
    for folder in ["ours", "theirs"]:
        Path(folder).mkdir()
    mhtml.open(FIXTURES / "sample.mhtml").save(Path("ours", name), **dict.fromkeys(choices, True))
    command("convert", FIXTURES / "sample.mhtml", "--to", to, "-o", Path("theirs", name), *flags(choices), check=True)
    assert files_in(Path("ours")) == files_in(Path("theirs"))


def test_hits():
    theirs = json.loads(command("find", "--json", "pond", FIXTURES).stdout)
    assert len(theirs) > 3
    assert [{**asdict(hit), "file": str(hit.file)} for hit in mhtml.find("pond", FIXTURES)] == theirs
    assert mhtml.find("pond", FIXTURES, limit=2) == mhtml.find("pond", FIXTURES)[:2]
