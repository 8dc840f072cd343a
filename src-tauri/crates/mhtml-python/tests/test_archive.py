"""Opening, closing, warnings and writing."""

import gc
import io
import os
import pickle
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

import mhtml
from support import FIXTURES, archive, command, files_in

LETTER = FIXTURES / "letter.mht"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it looks at Linux's list of open files")


@pytest.mark.parametrize("wrap", [bytes, bytearray, memoryview, io.BytesIO])
def test_bytes_and_files_open_as_a_path_does(wrap):
    assert mhtml.open(wrap(LETTER.read_bytes())).text() == mhtml.open(str(LETTER)).text() == "Привет с берега моря\n"


@pytest.mark.parametrize("charset", ["utf-16", "utf-8-sig"])
def test_a_file_that_an_editor_has_saved_again_gives_the_same(charset):
    saved = archive("<h1>Café 池</h1>").decode().replace("\n", "\r\n").encode(charset)
    assert mhtml.open(saved).markdown() == "# Café 池\n"


@on_linux
def test_a_name_that_is_no_unicode_opens_here_and_in_the_command():
    name = os.fsdecode(b"caf\xe9.mht")
    shutil.copy(LETTER, name)
    assert mhtml.open(name).text().encode() == command("text", name).stdout
    assert [hit.file for hit in mhtml.find("моря", ".")] == [Path(name)]


def test_a_guess_is_a_warning_at_the_callers_line_and_can_be_overridden_or_refused():
    file = FIXTURES / "cases/envelope/undeclared-1251.mht"
    with pytest.warns(mhtml.ArchiveWarning, match="undeclared-1251.mht: part 0: No text encoding") as caught:
        guessed = mhtml.open(file).text()
    assert [one.filename for one in caught] == [__file__]
    assert mhtml.open(file, encoding="cp1251").text() == guessed != mhtml.open(file, encoding="latin1").text()
    with pytest.raises(mhtml.StrictError, match="No text encoding"):
        mhtml.open(file, strict=True)
    assert mhtml.open(LETTER, strict=True).title == "Письмо"


@pytest.mark.parametrize("call", ["text", "markdown", "html", "tables", "blocks"])
def test_every_result_of_a_cut_archive_says_so(call):
    cut = mhtml.open(archive("<table><tr><th>Animal<th>Count<tr><td>Newt<td>4")[:-9])
    with pytest.warns(mhtml.ArchiveWarning, match="ends too early") as caught:
        list(getattr(cut, call)())
    assert [one.filename for one in caught] == [__file__]
    assert [(one.kind, one.damage) for one in cut.warnings] == [("truncated", True)]


def test_warnings_gain_what_a_call_has_found():
    page = mhtml.open(archive(f"<p>Short<p hidden>{'Much more text. ' * 50}"))
    assert page.warnings == []
    with pytest.warns(mhtml.ArchiveWarning, match="hides nearly all"):
        page.text()
    assert [one.kind for one in page.warnings] == ["mostly_hidden"]


def test_a_closed_archive_refuses_work_and_keeps_what_it_knew():
    with mhtml.open(LETTER) as letter:
        title, part = letter.title, letter.parts[0]
    assert letter.title == title
    for call in [letter.text, part.read]:
        with pytest.raises(ValueError, match="closed"):
            call()


@on_linux
def test_the_file_is_let_go_without_the_garbage_collector():
    def is_open():
        return any(os.path.realpath(link) == str(LETTER) for link in Path("/proc/self/fd").iterdir())

    gc.disable()
    try:
        letter = mhtml.open(LETTER)
        part = letter.parts[1]
        del letter
        assert is_open() and part.read().startswith(b"\x89PNG")
        del part
        assert not is_open()
    finally:
        gc.enable()


def test_results_can_be_sent_to_another_process():
    workbook = mhtml.open(FIXTURES / "workbook.mht")
    results = [workbook.sections, workbook.tables(), workbook.unpack("out", dry_run=True), list(workbook.blocks())]
    copies = pickle.loads(pickle.dumps(results))
    assert copies == results
    assert copies[1][0].title == "Spending"


def test_a_dry_run_reports_the_same_and_touches_nothing():
    letter = mhtml.open(LETTER)
    planned = letter.unpack("out", dry_run=True)
    assert not Path("out").exists()
    assert planned == letter.unpack("out")
    assert planned.index == Path("out/index.html")


def test_unpacking_keeps_other_files_unless_it_is_to_clear():
    Path("out").mkdir()
    Path("out/index.html").write_text("mine")
    assert mhtml.open(LETTER).unpack("out").index != Path("out/index.html")
    assert Path("out/index.html").read_text() == "mine"
    done = mhtml.open(LETTER).unpack("out", clear=True)
    assert set(files_in(Path("out"))) == {Path(one.file_name) for one in done.files}


def test_the_source_is_safe_even_after_the_current_folder_has_changed():
    Path("in").mkdir()
    shutil.copy(LETTER, "in/a.mht")
    letter = mhtml.open("in/a.mht")
    os.chdir("in")
    with pytest.raises(mhtml.UsageError, match="cannot be cleared"):
        letter.unpack(".", clear=True)
    with pytest.raises(FileExistsError, match="the archive itself"):
        letter.save("a.mht", "text", force=True)
    assert files_in(Path()) == {Path("a.mht"): LETTER.read_bytes()}


def test_saving_replaces_a_file_only_if_forced():
    workbook = mhtml.open(FIXTURES / "workbook.mht")
    Path("a.xlsx").write_text("mine")
    with pytest.raises(FileExistsError, match="a.xlsx"):
        workbook.save("a.xlsx")
    assert Path("a.xlsx").read_text() == "mine"
    workbook.save("a.xlsx", force=True)
    workbook.save("book", "epub")
    assert b"Boots" in zipfile.ZipFile("a.xlsx").read("xl/sharedStrings.xml")
    assert zipfile.ZipFile("book").read("mimetype") == b"application/epub+zip"


def test_a_clean_copy_has_none_of_what_privacy_finds(tmp_path):
    archive = mhtml.open(b"<html><meta charset=utf-8><nav>Chats</nav><p data-mail=ann@ponds.example>Ann Lee wrote.")
    assert archive.privacy() == [mhtml.Finding(kind="email_address", part=0, value="ann@ponds.example")]
    with pytest.warns(mhtml.ArchiveWarning, match="aside"):
        archive.save(tmp_path / "a.mhtml", clean=True, redact="ann lee", remove=["nav", "aside"])
    with mhtml.open(tmp_path / "a.mhtml") as copy:
        assert (copy.text(all=True), copy.privacy()) == ("█████ wrote.\n", [])
    for name, choices in [
        ("b.html", {"redact": "Ann"}),
        ("b.md", {"clean": True}),
        ("b.html", {"clean": True, "remove": "p[" * 2}),
    ]:
        with pytest.raises(mhtml.UsageError):
            archive.save(tmp_path / name, **choices)
        assert not (tmp_path / name).exists()
