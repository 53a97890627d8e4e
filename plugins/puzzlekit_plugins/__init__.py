"""The bundled puzzles. They use only the public API and entry points, as any other plugin does."""
