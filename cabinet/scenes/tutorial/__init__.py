"""The tutorial: short lessons at a real table, with a staged deal."""
