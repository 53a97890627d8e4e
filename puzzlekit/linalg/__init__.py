"""The whole solution set of Ax = b over the reals, the rationals and the integers mod m."""
