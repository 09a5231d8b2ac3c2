"""What the simulator draws around the table: both button panels, and the workbench with its scope."""
