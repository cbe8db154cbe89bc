"""The valley of blocks that a row fuses into, in whichever integers are both quick and exact."""

from typing import TYPE_CHECKING

from twoends.solver import fusion
from twoends.solver.gate import Chunk, as_array, as_list

if TYPE_CHECKING:
    from twoends.solver.compiled.valley import CompiledStack


class Stack:
    """Starts in Python integers, moves to int64 at the first array, and back for good on overflow.

    Both forms make the same left-to-right pass, so the blocks never depend on which one ran.
    """

    def __init__(self, *, with_sizes: bool = False) -> None:
        self._blocks: list[int] = []
        self._sizes: list[int] | None = [] if with_sizes else None
        self._compiled: CompiledStack | None = None
        self._may_compile = True

    def push(self, cards: Chunk) -> None:
        if self._may_compile and not isinstance(cards, list):
            self._compile()
        if self._compiled is not None:
            if (array := as_array(cards)) is not None:
                cards = cards[self._compiled.push(array) :]
            if len(cards) == 0:
                return
            self._spill()
        if self._sizes is None:
            fusion.fuse(as_list(cards), self._blocks)
        else:
            fusion.fuse_with_sizes(as_list(cards), self._blocks, self._sizes)

    def margins_with(self, first: int, last: int) -> list[int]:
        """The margin with `last` after the cards pushed, and that with `first` before them."""
        if self._compiled is not None and self._compiled.can_hold([first, last]):
            return self._compiled.margins_with(first, last)
        self._spill()
        return fusion.margins_with(first, self._blocks, last)

    def line(self) -> str:
        """A perfect game on the cards pushed. It needs `with_sizes`."""
        if self._compiled is not None:
            return self._compiled.line()
        assert self._sizes is not None
        return fusion.valley_line(self._blocks, self._sizes)

    def _compile(self) -> None:
        from twoends.solver.compiled.valley import CompiledStack

        self._may_compile = False
        if CompiledStack.can_hold(self._blocks):
            self._compiled = CompiledStack(self._blocks, self._sizes)
            self._blocks, self._sizes = [], None

    def _spill(self) -> None:
        if self._compiled is not None:
            self._blocks, self._sizes = self._compiled.as_lists()
            self._compiled = None
