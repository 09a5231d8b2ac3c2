"""What the cabinet keeps on disk: its settings file, records and audits, and replays.

May import players, inputs, rules and settings. Nothing here makes the frame loop wait for a disk.
"""
