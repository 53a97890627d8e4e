"""The process that compiles one kernel into the disk cache: `python -m puzzlekit.kernels MODULE:NAME FOLDER MODE`.

The mode is `quick`, which takes the shortcuts of `quick_compile`, or `ordinary`.
"""

import gc
import sys
from pathlib import Path
from pkgutil import resolve_name

from filelock import FileLock

if __name__ == "__main__":
    gc.disable()  # little of what a compile makes is garbage
    name, folder, mode = sys.argv[1:]
    # Of several commands that want one kernel, the first compiles it and the rest find it in the cache.
    with FileLock(Path(folder, name.replace(":", ".") + ".lock")):
        from puzzlekit.kernels.compiler import CALLEES, Build

        build = Build(resolve_name(name))
        if mode == "quick":
            from puzzlekit.kernels.quick_compile import take_shortcuts

            build.copy_installed()
            take_shortcuts(CALLEES)
        build.finish()
    gc.freeze()  # spares a last collection at exit
