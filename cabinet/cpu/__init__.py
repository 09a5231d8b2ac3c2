"""Computer players: their levels, their strategies, and what they are allowed to see.

They press the same buttons as people do. Imports the round and the rules, and reads no clock or file.
"""
