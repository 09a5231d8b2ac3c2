"""Keeping a cabinet running: the installer, the doctor, the watchdog, the serial console and the benchmarks.

Only the commands import this package.
"""
