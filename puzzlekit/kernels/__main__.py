"""The process that compiles one kernel into the disk cache: `python -m puzzlekit.kernels MODULE:NAME FOLDER`."""

import gc
import sys
from pathlib import Path
from pkgutil import resolve_name

from filelock import FileLock

if __name__ == "__main__":
    gc.disable()  # little of what a compile makes is garbage
    name, folder = sys.argv[1:]
    # Of several commands that want one kernel, the first compiles it and the rest find it in the cache.
    with FileLock(Path(folder, name.replace(":", ".") + ".lock")):
        from puzzlekit.kernels.compiler import CALLEES, Build
        from puzzlekit.kernels.linking import only_link

        only_link(CALLEES)
        Build(resolve_name(name)).finish()
    gc.freeze()
