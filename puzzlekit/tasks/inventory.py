"""What is installed."""

from typing import Any

from puzzlekit import registry


def installed() -> dict[str, list[dict[str, Any]]]:
    """The `puzzles`, the `backends` and the plugins that are `broken`, each with why it is unavailable, if it is."""
    found: dict[str, list[dict[str, Any]]] = {"puzzles": [], "backends": [], "broken": []}
    for entry in registry.entries():
        reason = entry.fault or (entry.cls.unavailable() if entry.role == "backend" else None)
        plugin: dict[str, Any] = {
            "name": entry.name,
            "summary": registry.summary(entry.cls) if entry.cls else "",
            "package": entry.package,
            "module": entry.source,
        }
        if entry.role == "puzzle" and entry.cls:
            plugin |= {"family": registry.family(entry.cls)[0], "known_as": registry.other_names(entry.cls)}
        if entry.role == "backend" and entry.cls:
            plugin["options"] = {
                key: spec if isinstance(spec, int) else [*spec] for key, spec in entry.cls.options.items()
            }
        found[f"{entry.role}s" if entry.role else "broken"].append(plugin | {"available": not reason, "reason": reason})
    return found
