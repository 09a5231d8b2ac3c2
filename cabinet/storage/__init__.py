"""What the cabinet stores on disk: its settings file, its records and its replays.

May import the table, the round, the rules and the settings. Nothing here makes the frame loop wait for a
disk.
"""
