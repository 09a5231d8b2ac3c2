"""The child process of `sim_chip.Fingers`, which drives a gpio-sim chip's lines on time.

It reads a JSON line with the chip's folder and the planned edges, plays them, and writes a JSON line with the
times at which it really played them.
"""

import gc
import json
import os
import sys
import time

PAUSE_US = 4_000  # a longer wait than this separates one group of edges from the next
REPORT_AFTER_S = 0.03  # so that writing the report does not delay the reading of the last edge


def now_us():
    return time.monotonic_ns() // 1_000


def play(lines, plan):
    pins = {pin for _, pin, _ in plan}
    pulls = {pin: os.open(f"{lines}/sim_gpio{pin}/pull", os.O_WRONLY) for pin in pins}
    played, lag_us = [], 0
    for due_us, pin, closed in plan:
        if due_us - now_us() > PAUSE_US:
            lag_us = 0
        early_us = due_us + lag_us - now_us()
        if early_us > 0:
            time.sleep(early_us / 1e6)
        if early_us > PAUSE_US:
            # Waking takes time. Delay the whole group by that much, so that a race keeps its gap.
            lag_us = now_us() - due_us
        played.append((now_us(), pin, closed))
        os.pwrite(pulls[pin], b"pull-down" if closed else b"pull-up", 0)
    time.sleep(REPORT_AFTER_S)
    for pull in pulls.values():
        os.close(pull)
    return played


if __name__ == "__main__":
    gc.disable()
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(int(sys.argv[1])))
    for line in sys.stdin:
        print(json.dumps(play(*json.loads(line))), flush=True)
