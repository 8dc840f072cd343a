"""Bad input and bad arguments."""

import errno
import io
import pickle
import random
import sys
import zipfile
from pathlib import Path

import pytest

import mhtml
from support import FIXTURES, archive, python

SAMPLE = FIXTURES / "sample.mhtml"


def zipped(*names):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as wrapper:
        for name in names:
            wrapper.writestr(name, archive("Newts"))
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "kind", "cause"),
    [
        (b"", mhtml.NotAnArchiveError, "is empty"),
        (b"just some words", mhtml.NotAnArchiveError, "not a web archive"),
        (b"%PDF-1.7\n", mhtml.NotAnArchiveError, ".pdf file"),
        (b"\x1f\x8b\x08\0\0\0\0\0\0\x03broken", mhtml.WrapperError, "cannot be unpacked"),
        (zipped("a.mht", "b.mht"), mhtml.WrapperError, "holds 2 archives"),
    ],
    ids=["empty", "words", "pdf", "gzip", "zip"],
)
def test_bad_input_names_its_file_and_the_cause(content, kind, cause):
    Path("bad.mht").write_bytes(content)
    with pytest.raises(kind, match=f"^bad.mht: .*{cause}") as failure:
        mhtml.open("bad.mht")
    copy = pickle.loads(pickle.dumps(failure.value))
    assert isinstance(copy, mhtml.Error)
    assert (type(copy), str(copy), copy.file) == (kind, str(failure.value), Path("bad.mht"))


def test_a_folder_is_no_archive():
    with pytest.raises(mhtml.NotAnArchiveError, match="folder"):
        mhtml.open(".")


@pytest.mark.parametrize("call", [mhtml.open, lambda path: mhtml.find("newts", path)])
def test_what_is_not_there_is_not_found(call):
    with pytest.raises(FileNotFoundError) as failure:
        call("gone")
    assert (failure.value.errno, failure.value.filename) == (errno.ENOENT, "gone")


def test_a_message_cannot_drive_the_terminal():
    with pytest.raises(mhtml.WrapperError) as failure:
        mhtml.open(zipped("a\x1b[2J\u202e.mht", "b.mht"))
    assert r"a\x1b[2J\u202e.mht" in str(failure.value)


def test_limits_can_be_set_and_hold_for_results_too():
    with pytest.raises(mhtml.LimitError, match="limit of 2 parts; raise it with max_parts"):
        mhtml.open(SAMPLE, max_parts=2)
    with pytest.raises(mhtml.LimitError, match="max_size"):
        mhtml.open(archive("Newts"), max_size=200).html()
    with pytest.warns(mhtml.ArchiveWarning, match="sample.mhtml: .*limit of 2 parts"):
        Path("sample.mhtml").write_bytes(SAMPLE.read_bytes())
        assert mhtml.find("anemone", ".", max_parts=2) == []


def test_a_file_that_is_cut_while_it_is_open_gives_an_error():
    Path("a.mht").write_bytes(archive("<p>Newts" * 50_000))
    page = mhtml.open("a.mht")
    Path("a.mht").write_bytes(b"")
    with pytest.raises(mhtml.Error, match="changed while it was open"):
        page.text()


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: mhtml.open(7), TypeError, "got int"),
        (lambda: mhtml.open(io.StringIO("<html>")), TypeError, "binary mode"),
        (lambda: mhtml.open(SAMPLE, max_part=3), TypeError, "'max_part'"),
        (lambda: mhtml.open(SAMPLE, max_parts=-1), mhtml.UsageError, "max_parts"),
        (lambda: mhtml.open(SAMPLE, encoding="klingon"), mhtml.UsageError, "klingon"),
        (lambda: mhtml.find("?!", "."), mhtml.UsageError, "no word"),
        (lambda: mhtml.find("newts", ".", limit=0), mhtml.UsageError, "at least 1"),
        (lambda: mhtml.open(SAMPLE).save("a.pdf"), mhtml.UsageError, "one of html"),
        (lambda: mhtml.open(SAMPLE).save("a.html", no_images=True), mhtml.UsageError, "not for html"),
        (lambda: mhtml.open(SAMPLE).save("a.md", no_images=True, save_images=True), mhtml.UsageError, "cannot"),
        (lambda: mhtml.open(SAMPLE).unpack("a", html_only=True, images_only=True), mhtml.UsageError, "cannot"),
        (lambda: mhtml.open(SAMPLE).unpack("", clear=True), mhtml.UsageError, "no name"),
        (lambda: mhtml.open(archive("<img src=a.gif>", "a.gif")).parts[1].read_text(), mhtml.UsageError, "not text"),
        (lambda: mhtml.open(archive("Newts")).unpack("a", images_only=True), mhtml.NothingSelectedError, "no part"),
        (lambda: mhtml.open(archive("Newts")).save("a.xlsx"), mhtml.NothingSelectedError, "no table"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()
    assert list(Path().iterdir()) == []


@pytest.mark.filterwarnings("ignore::mhtml.ArchiveWarning")
def test_damaged_archives_give_a_result_or_a_clear_error():
    chance, results = random.Random(1), 0
    for name in ["sample.mhtml", "workbook.mht", "cases/wrapped/pond.webarchive", "cases/wrapped/letter.zip"] * 25:
        content = bytearray((FIXTURES / name).read_bytes())
        for _ in range(5):
            at = chance.randrange(len(content))
            content[at : at + chance.randrange(40)] = chance.randbytes(chance.randrange(8))
        try:
            page = mhtml.open(content)
            page.markdown(article=True), page.html(), page.tables(), page.metadata, page.parts
            results += 1
        except mhtml.Error as error:
            assert "fault in this program" not in str(error)
    assert results > 30


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux heeds this cap")
def test_a_result_too_large_for_the_memory_is_a_memory_error():
    picture = "Content-Type: image/gif\nContent-Location: https://pond.example/a.gif\n\nGIF89a" + "x" * 4_000_000
    content = archive("<p><img src=a.gif>" * 90).replace(b"--next--", f"--next\n{picture}\n--next--".encode())
    Path("a.mht").write_bytes(content)
    script = """
import os, resource, mhtml
os.environ["RAYON_NUM_THREADS"] = "2"
resource.setrlimit(resource.RLIMIT_DATA, (200 << 20, 200 << 20))
try:
    mhtml.open("a.mht").markdown()
except MemoryError:
    print("goes on")
"""
    assert python(script) == "goes on\n"
