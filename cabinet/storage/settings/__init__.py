"""The settings file: reading it, editing it in place, and keeping a running cabinet in step with it."""
