"""`python -m puzzlekit` is the `puzzlekit` command."""

import sys

from puzzlekit.cli import main

if __name__ == "__main__":
    sys.exit(main())
