"""Threads, forks and Ctrl-C. No test here measures time: what goes wrong would wait for ever."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import mhtml
from support import COMMAND, FIXTURES, archive, command, python

on_unix = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals, pipes with names or forks")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.001)


@pytest.fixture
def long_page():
    Path("long.mht").write_bytes(archive("<p>Three <a href=x>newts</a> <b>at</b> the mill." * 600_000))


def test_threads_can_share_an_archive():
    sample = mhtml.open(FIXTURES / "sample.mhtml")
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: sample.markdown(), range(40))) == {sample.markdown()}


@on_unix
def test_python_runs_while_an_archive_is_read():
    script = """
import os, sys, threading, mhtml
os.mkfifo("pipe")
def feed():
    with open("pipe", "wb") as pipe:
        pipe.write(b"Content-Type: text/html\\n\\nNewts")
threading.Thread(target=feed).start()
print(mhtml.open("pipe").text(), end="")
"""
    assert python(script) == "Newts\n"


@on_unix
def test_ctrl_c_stops_the_work_and_leaves_nothing(long_page):
    script = """
import os, signal, threading, time, mhtml
# A shell's background job starts with this signal ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt():
    while len(os.listdir()) == 1:
        time.sleep(0.001)
    os.kill(os.getpid(), signal.SIGINT)
page = mhtml.open("long.mht")
for work in [lambda: page.unpack("out"), lambda: page.save("out.md")]:
    threading.Thread(target=interrupt).start()
    try:
        work()
    except KeyboardInterrupt:
        print(os.listdir())
print(next(page.blocks())["spans"][0]["text"])
"""
    assert python(script) == "['long.mht']\n['long.mht']\nThree \n"


@on_unix
def test_a_second_ctrl_c_does_not_wait_for_a_pipe_that_says_nothing():
    script = """
import os, signal, mhtml
os.mkfifo("pipe")
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.3, 0.3)
try:
    mhtml.open("pipe")
except KeyboardInterrupt:
    signal.setitimer(signal.ITIMER_REAL, 0)
    print("stopped")
"""
    assert python(script) == "stopped\n"


@pytest.mark.skipif(sys.platform != "linux", reason="it looks at Linux's list of open files")
def test_a_loop_that_ends_early_ends_the_reading(long_page):
    blocks = mhtml.open("long.mht").blocks()
    assert next(blocks)["type"] == "paragraph"
    del blocks
    wait_for(lambda: all("long.mht" not in os.path.realpath(link) for link in Path("/proc/self/fd").iterdir()))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks its workers")
def test_a_forked_worker_goes_on_after_its_parent_has_used_all_cores():
    Path("in").mkdir()
    Path("in/a.mht").write_bytes(archive("Newts", *(f"{number}.gif" for number in range(3000))))
    script = """
import multiprocessing, warnings, mhtml
warnings.simplefilter("ignore", DeprecationWarning)
def work(name):
    return len(mhtml.open("in/a.mht").unpack(name, dry_run=True).files), len(mhtml.find("newts", "in"))
mhtml.open("in/a.mht").unpack("parent", dry_run=True)
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.map_async(work, ["child"]).get(60))
"""
    assert python(script) == "[(3001, 1)]\n"


@on_unix
def test_ctrl_c_ends_the_command_with_no_traceback(long_page):
    with subprocess.Popen([COMMAND, "unpack", "long.mht", "-o", "out"], stderr=subprocess.PIPE) as running:
        wait_for(Path("out").exists)
        running.send_signal(signal.SIGINT)
        assert (running.wait(60), running.stderr.read()) == (130, b"error: cancelled\n")
    assert os.listdir() == ["long.mht"]


def test_the_command_has_its_own_name_version_and_exit_codes():
    assert command("--version").stdout.decode().split() == ["mhtml", mhtml.__version__]
    as_module = subprocess.run([sys.executable, "-m", "mhtml", "text"], capture_output=True, text=True)
    assert (as_module.returncode, "Usage: mhtml text" in as_module.stderr) == (2, True)
    assert command("text", "gone.mht").returncode == 3
    assert command("text", "-", input=archive("Newts")).stdout == b"Newts\n"
