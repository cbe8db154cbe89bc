"""Taking turns: side by side as a rule, and alone on request."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Turns:
    def __init__(self) -> None:
        self._door = threading.Lock()
        self._change = threading.Condition()
        self._inside = 0

    @contextmanager
    def shared(self) -> Iterator[None]:
        with self._door, self._change:
            self._inside += 1
        try:
            yield
        finally:
            with self._change:
                self._inside -= 1
                self._change.notify_all()

    @contextmanager
    def alone(self) -> Iterator[None]:
        """It shuts the door, and waits for the others to leave."""
        with self._door:
            with self._change:
                self._change.wait_for(lambda: not self._inside)
            yield
