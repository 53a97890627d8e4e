"""Draw borders that divide the board."""
