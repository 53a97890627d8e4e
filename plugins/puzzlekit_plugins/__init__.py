"""The bundled puzzles, a folder for each family. They use only the public API, as any other plugin does."""

import sys

from puzzlekit_plugins.first_paths import FirstPaths

sys.meta_path.append(FirstPaths())
