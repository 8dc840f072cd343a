"""The `mhtml` command that the package installs."""

import os
import signal
import sys
from typing import NoReturn

from . import _native


def main() -> NoReturn:
    """Runs the command in a process that is set up as its own program's would be."""
    # The command tidies up on Ctrl-C by itself, and Python's handler would add a traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # A result's file must not take the place of a standard stream that is closed, or reports would go into it.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        pass
    os.close(spare)
    sys.exit(_native.command(sys.argv[1:]))
