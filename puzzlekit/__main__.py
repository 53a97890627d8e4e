"""`python -m puzzlekit` is the `puzzlekit` command."""

import sys

from puzzlekit.cli import script

if __name__ == "__main__":
    sys.exit(script())
