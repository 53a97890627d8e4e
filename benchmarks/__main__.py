"""`python -m benchmarks` runs them all and rewrites docs/performance.md; with NAMEs, it rewrites only their tables."""

import sys
from importlib import import_module

from benchmarks import page


def main(names: list[str]) -> None:
    if unknown := set(names) - page.TITLES.keys():
        sys.exit(f"there is no benchmark {min(unknown)}; choose from {', '.join(page.TITLES)}")
    for name in names or page.TITLES:
        module, figures = import_module(f"benchmarks.{name}"), []
        for figure in module.measure():
            figures.append(figure)
            print(page.row(figure), flush=True)
        method, notes = str(module.__doc__).split("\n\n")[0], getattr(module, "notes", list)()
        page.rewrite(page.TITLES[name], "\n".join([method, "", *page.table(figures), *notes]))


if __name__ == "__main__":
    main(sys.argv[1:])
