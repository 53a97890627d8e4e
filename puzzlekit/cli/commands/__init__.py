"""A module for each command. It declares the flags, calls a task and words the result."""
