"""The workbench beside the simulator's table: a scope, the header, and ways to abuse a switch."""
