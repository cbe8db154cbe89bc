"""One thing to mark: what to call or run, with which arguments, and the kind of answer."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from twoends.game import Row


class Question(NamedTuple):
    """Without a `function`, the whole program is run. `construct` are its class's arguments."""

    function: str = ""
    answer: str = ""
    construct: tuple[str, ...] = ()
    arguments: tuple[str, ...] = ("cards",)
    view: str = "mover"
    base: int = 0

    def values(self, cards: Row) -> dict[str, Any]:
        """What each argument's name stands for."""
        n = len(cards)
        return {"cards": list(cards), "n": n, "i": self.base, "j": n - 1 + self.base}

    def call_text(self) -> str:
        owner, dot, method = self.function.rpartition(".")
        made = f"{owner}({', '.join(self.construct)})" if dot else ""
        return f"{made}{dot}{method}({', '.join(self.arguments)})"

    def toml_lines(self) -> Iterator[str]:
        yield "[[question]]"
        for key, value in self._asdict().items():
            if value != self._field_defaults[key]:
                yield f"{key} = {json.dumps(value, ensure_ascii=False)}"
