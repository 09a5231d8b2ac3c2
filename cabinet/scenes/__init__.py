"""What the cabinet is doing: attract mode, setup, the table, results, the tutorial and the service menu.

State machines without pygame. They run on the times of the signals that they are fed, so what happens
does not depend on the frame rate. `flow.py` and `visit.py` tell the order in which they come.
"""
