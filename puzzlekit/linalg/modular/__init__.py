"""Linear systems mod any m. Nothing here factors m, so a prime and a composite of any size take the same path."""
