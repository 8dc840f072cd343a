"""`python -m mhtml` is the `mhtml` command."""

from ._command import main

if __name__ == "__main__":
    main()
