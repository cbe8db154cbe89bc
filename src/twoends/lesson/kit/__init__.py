"""A lab's kit: the handout, the starter and the model solution, all made from its lab.toml."""
