"""The commands, one module each: the one place that wires the parts together."""
