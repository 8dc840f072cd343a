"""Writes each archive of SHARED_FOLDER/corpus as MHTML, and has Chromium, Python and ourselves read that.

usage: as_mhtml.py SHARED_FOLDER [BEGINNING_OF_PATH]...
"""

import csv
import email
import email.policy
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

SHARED = Path(sys.argv[1]).resolve()
sys.path.append(str(SHARED / "tools"))
from check_corpus import shortfalls  # noqa: E402
from chromium import chromium, isolate, render  # noqa: E402


def words(archive: Path) -> Counter[str]:
    text = subprocess.run(["mhtml", "-q", "text", archive], check=True, capture_output=True).stdout.decode()
    return Counter(re.findall(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+", text))


def defects(export: Path) -> list[str]:
    found = []
    for part in email.message_from_bytes(export.read_bytes(), policy=email.policy.default).walk():
        part.get_payload(decode=True)
        found += [*part.defects, *(defect for header in part.values() for defect in header.defects)]
    return [f"Python finds {defect!r}" for defect in found]


def differences(archive: Path, export: Path) -> list[str]:
    before, after = words(archive), words(export)
    changes = {"loses": before - after, "adds": after - before}
    return [f"it {verb} {some.total()} words: {[*some][:12]}" for verb, some in changes.items() if some]


def main() -> None:
    isolate()
    with open(SHARED / "corpus/expected.tsv", encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    rows, failed = [row for row in rows if row["path"].startswith(tuple(sys.argv[2:] or [""]))], 0
    with chromium() as browser, tempfile.TemporaryDirectory() as scratch:
        for row in rows:
            archive, export = SHARED / "corpus" / row["path"], Path(scratch, "export.mhtml")
            subprocess.run(["mhtml", "-q", "convert", archive, "--to", "mhtml", "-f", "-o", export], check=True)
            seen = render(browser, export)
            # Chromium takes these from the file itself.
            seen.escapes = [url for url in seen.escapes if not url.startswith("cid:")]
            if found := shortfalls(row, seen) + defects(export) + differences(archive, export):
                failed += 1
                print(f"{row['path']}: {'; '.join(found)}", flush=True)
    print(f"{len(rows) - failed} passed, {failed} failed")
    sys.exit(failed > 0 or not rows)


main()
