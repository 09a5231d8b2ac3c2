"""What the cabinet is doing: attract mode, setup, the table, results, the tutorial and the service menu.

Each scene is a state machine without pygame. It runs on the times of the signals that it is given, so what
happens does not depend on the frame rate. `main_flow.py` and `play/visit.py` give the order of the scenes,
and `frame.py` is all that the screen, the sound and the lamps learn from them.
"""
