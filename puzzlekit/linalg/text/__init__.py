"""Linear systems as people write them, and their solutions as people read them."""
