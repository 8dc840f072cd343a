"""Holds `mhtml diff` against real pairs of saves, whose changes are known."""

import json
import subprocess
import sys
from pathlib import Path

# For each pair: how many changes it has, if that is certain, and the kind, the old and the new text of some.
EXPECTED = {
    "signature": (0, []),
    "xencenter-2016": (1, [("deleted", "Learn about XenServer and Citrix Lifecycle Manager", "")]),
    "baidu-2017-2020": (None, [("inserted", "", "抗击肺炎"), ("replaced", "主", "首"), ("replaced", "2017", "2020")]),
    "mdn-blob": (None, [("replaced", "on", "in"), ("inserted", "", "Using blobs"), ("deleted", "Edge Mobile", "")]),
}


def holds(folder: Path, name: str) -> bool:
    printed = subprocess.run(["mhtml", "diff", "--json", *sorted(folder.glob(f"{name}-[12].*"))], capture_output=True)
    changes = [(one["kind"], one["old"], one["new"]) for one in json.loads(printed.stdout)["changes"]]
    count, wanted = EXPECTED[name]
    missing = [one for one in wanted if one not in changes]
    is_right = count in (None, len(changes)) and not missing and printed.returncode == int(bool(changes))
    print("ok  " if is_right else "FAIL", name, len(changes), "changes", *missing)
    return is_right


sys.exit(not all([holds(Path(sys.argv[1]) / "saves/pairs", name) for name in EXPECTED]))
