"""The fixtures, small archives, and the command that was installed with the package."""

import base64
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parents[4]
FIXTURES = ROOT / "fixtures"
COMMAND = shutil.which("mhtml", path=sysconfig.get_path("scripts"))


def command(*arguments, **options):
    return subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, timeout=120, **options)


def python(script, *arguments):
    """Runs a script in an interpreter of its own, and gives what it prints."""
    line = [sys.executable, "-c", script, *map(str, arguments)]
    done = subprocess.run(line, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def archive(html, *pictures):
    parts = [f"Content-Type: text/html; charset=utf-8\nContent-Location: https://pond.example/\n\n{html}"]
    for name in pictures:
        headers = f"Content-Type: image/gif\nContent-Location: https://pond.example/{name}"
        parts.append(f"{headers}\nContent-Transfer-Encoding: base64\n\n{base64.b64encode(b'GIF89a').decode()}")
    body = "".join(f"--next\n{part}\n" for part in parts)
    return f"Content-Type: multipart/related; boundary=next\n\n{body}--next--\n".encode()


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
