"""Runs in the guest. It stands in for SSH, and for fingers on the buttons.

Each request is a line of JSON on a virtio port, and gets one line in answer. Requests run side by side.
"""

import json
import os
import subprocess
import threading
import time
from pathlib import Path

_CHIP = next(Path("/sys/devices/platform").glob("gpio-sim.*/gpiochip*"))
_HOME = "/home/pi"
_USER = ["setpriv", "--reuid=pi", "--regid=pi", "--init-groups", "--reset-env", "bash", "--login", "-c"]


def run(command):
    done = subprocess.run(
        [*_USER, f"export LANG=C.UTF-8; {command}"],
        cwd=_HOME,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )
    return {"status": done.returncode, "output": done.stdout.decode(errors="replace")}


def list_files(where):
    folder, pattern = where
    return {"names": sorted(path.name for path in Path(folder.replace("~", _HOME)).glob(pattern))}


def switch(moves):
    """Each move is a pin, whether its switch closes, and the seconds to wait afterward."""
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(10))  # fingers do not wait for the game
    for pin, closed, wait_s in moves:
        pull = os.open(f"{_CHIP}/sim_gpio{pin}/pull", os.O_WRONLY)
        os.write(pull, b"pull-down" if closed else b"pull-up")
        os.close(pull)
        time.sleep(wait_s)
    return {}


def answer(port, lock, request):
    try:
        result = {"run": run, "list": list_files, "switch": switch}[request["do"]](request["with"])
    except Exception as error:
        result = {"error": repr(error)}
    reply = json.dumps({"id": request["id"], **result}).encode() + b"\n"
    with lock:
        while reply:
            reply = reply[os.write(port, reply) :]


def main():
    [name] = Path("/dev").glob("vport*")
    port, lock = os.open(name, os.O_RDWR), threading.Lock()
    os.write(port, b'{"id": 0}\n')
    with os.fdopen(port, "rb") as requests:
        for line in requests:
            threading.Thread(target=answer, args=(port, lock, json.loads(line))).start()


main()
