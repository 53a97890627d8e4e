"""A puzzle on a grid that is declared by its typed fields, its kind of answer and its rules."""
