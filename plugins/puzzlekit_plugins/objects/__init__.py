"""Place objects in cells."""
