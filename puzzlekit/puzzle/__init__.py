"""What a plugin is: the Puzzle contract, grids and scenes."""
