"""Count the solutions of ever larger boards by each method, and rewrite the page's tables and chart."""

import json
import subprocess
import sys
from typing import Any

from examples.page import Page
from puzzlekit.numerals import spoken_seconds
from puzzlekit.render import chart

SIZES = (2, 3, 4, 8, 12, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096)
WAYS = {  # each one's backend, and the largest board that it is given
    "every press set": ("backtracking:prune=none", 4),
    "every first row": ("backtracking:prune=prefix", 16),
    "n² unknowns": ("elimination:method=dense", 128),
    "n unknowns": ("elimination:method=sparse", 1024),
    "polynomials": ("elimination:method=polynomial", 4096),
}


def sweep(backend: str, largest: int) -> dict[int, Any]:
    """The backend's result at each size at which it finished."""
    sizes = ",".join(str(n) for n in SIZES if n <= largest)
    command = f"puzzlekit compare lights-out --task count --json --n {sizes} --backend {backend}"
    done = subprocess.run([sys.executable, "-m", *command.split()], stdout=subprocess.PIPE, text=True)
    records = map(json.loads, done.stdout.splitlines())
    found = {record["n"]: record["results"][0] for record in records if record["status"] == "solved"}
    if not found:
        sys.exit(f"{backend} finished no board")
    return found


def main() -> None:
    page = Page(__file__, __doc__)
    found = {way: sweep(backend, 3 if page.quick else largest) for way, (backend, largest) in WAYS.items()}
    sizes = sorted({n for results in found.values() for n in results})
    seconds = {way: {n: each["stats"]["seconds"] for n, each in results.items()} for way, results in found.items()}

    times = [["n", "solutions", *WAYS]]
    for n in sizes:
        count, *others = {int(results[n]["count"]) for results in found.values() if n in results}
        if others:
            sys.exit(f"the methods disagree at n = {n}")
        taken = [spoken_seconds(each[n]) if n in each else "" for each in seconds.values()]
        times.append([f"{n:,}", f"2^{count.bit_length() - 1}" if count > 999 else str(count), *taken])

    nodes = [["n", "every press set: nodes", "2^(n²+1) − 2", "every first row: nodes", "2^(n+1)·(n² − n + 1) − 2"]]
    for n, rows in found["every first row"].items():
        sets = found["every press set"].get(n)
        blind = [f"{sets['stats']['nodes']:,}", f"{2 ** (n * n + 1) - 2:,}"] if sets else ["", ""]
        nodes.append([str(n), *blind, f"{rows['stats']['nodes']:,}", f"{2 ** (n + 1) * (n * n - n + 1) - 2:,}"])

    title = "Lights Out, n×n and all lit: time to count the solutions, with set-up"
    page.write(chart.lines(title, "n", sizes, seconds), times, nodes)


if __name__ == "__main__":
    main()
