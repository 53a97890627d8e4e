"""The process that compiles one kernel into the disk cache: `python -m puzzlekit.kernels MODULE:NAME FOLDER WAY`."""

import gc
import sys
from pathlib import Path
from pkgutil import resolve_name

from filelock import FileLock

if __name__ == "__main__":
    gc.disable()  # little of what a compile makes is garbage
    name, folder, way = sys.argv[1:]
    # Of several commands that want one kernel, the first compiles it and the rest find it in the cache.
    with FileLock(Path(folder, name.replace(":", ".") + ".lock")):
        from puzzlekit.kernels.compiler import CALLEES, Build

        build = Build(resolve_name(name))
        if way == "quick":
            from puzzlekit.kernels.linking import only_link

            build.adopt_installed()
            only_link(CALLEES)
        build.finish()
    gc.freeze()
