"""Work in several processes or on a cluster, with the results that one process would give."""
