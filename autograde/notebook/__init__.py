"""A notebook as data: reading it, what its cells are for, and whose each one is."""
