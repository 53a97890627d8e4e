"""Write a number or a letter in each cell."""
