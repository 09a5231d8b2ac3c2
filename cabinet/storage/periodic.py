"""A timer with which the stores look, now and then, whether their files are still on the disk."""

import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import Executor

CHECK_SECONDS = 5.0


class PeriodicCheck:
    """Runs `check` on a store's worker thread every `CHECK_SECONDS`, until `stop` is called."""

    def __init__(self, worker: Executor, check: Callable[[], object]) -> None:
        self._stopped = threading.Event()
        self._thread = threading.Thread(
            target=self._run, args=(worker, check), name="file check", daemon=True
        )
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _run(self, worker: Executor, check: Callable[[], object]) -> None:
        with contextlib.suppress(RuntimeError):  # a worker refuses work once the interpreter is exiting
            while not self._stopped.wait(CHECK_SECONDS):
                worker.submit(check).result()  # waiting keeps checks from piling up behind a stalled disk
