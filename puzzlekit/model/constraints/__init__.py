"""The global constraints, one to a module. docs/adding-a-constraint.md says how to add one.

Each module has the function that authors call, the node that it returns, and the node's decomposition into simpler
conditions. A function with an `axis` makes one constraint for each line along that axis, or one on the whole array.
"""
