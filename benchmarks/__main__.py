"""Run the named benchmarks: `python -m benchmarks NAME...`."""

import sys
from importlib import import_module

for name in sys.argv[1:]:
    for figure in import_module(f"benchmarks.{name}").measure():
        print(f"{figure.work}: {figure.ours:.4g} {figure.unit}; {figure.peer}: {figure.theirs:.4g}", end="; ")
        print(f"ratio {figure.ratio:.3g}, target {figure.target}", flush=True)
