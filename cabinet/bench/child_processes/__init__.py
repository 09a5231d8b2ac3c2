"""The programs that `bench` starts, each in a new Python, to measure start-up time and memory.

Each takes a screen mode and a renderer setting as its first two arguments, and prints one JSON object.
Importing is most of what is being measured, so each imports only what its own job needs.
"""
