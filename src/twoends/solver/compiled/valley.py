"""A valley of blocks held in int64, for rows too long for Python integers to be quick."""

import numpy as np

from twoends.solver.compiled import kernels
from twoends.solver.gate import Int64s

# Kernels work this many blocks at a time, so that Ctrl-C is heard.
TURNS_PER_CALL = 1 << 22


class CompiledStack:
    """`stack.Stack`'s work, for as long as every block stays within `kernels.LIMIT`."""

    def __init__(self, blocks: list[int], sizes: list[int] | None) -> None:
        self._height = len(blocks)
        # One spare slot at each end takes the row's first or last card in `margin_with`.
        self._slots = np.array([0, *blocks, 0], dtype=np.int64)
        self._sizes = None if sizes is None else np.array([*sizes, 0, 0], dtype=np.int64)

    @staticmethod
    def can_hold(blocks: list[int]) -> bool:
        return max(map(abs, blocks), default=0) <= kernels.LIMIT

    def as_lists(self) -> tuple[list[int], list[int] | None]:
        sizes = None if self._sizes is None else self._sizes[: self._height].tolist()
        return self._blocks().tolist(), sizes

    def push(self, cards: Int64s) -> int:
        """Push cards up to the first that would overflow, and return how many that was."""
        self._reserve(self._height + len(cards) + 2)
        if self._sizes is None:
            self._height, taken = kernels.fuse(cards, self._slots[1:], self._height)
        else:
            self._height, taken = kernels.fuse_with_sizes(
                cards, self._slots[1:], self._sizes, self._height
            )
        return taken

    def margin_with(self, card: int, *, at_left: bool) -> int:
        """The margin of these blocks with one more card at an end. The stack is left as it was."""
        end, inward = (0, 1) if at_left else (self._height - 1, -1)
        block, neighbour = kernels.absorb(self._blocks(), card, end, inward)
        slot = 1 + neighbour - inward
        left, right = (slot, self._height) if at_left else (1, slot)
        displaced, self._slots[slot] = self._slots[slot], block
        margin, sign = 0, 1
        while left <= right:
            turns = min(TURNS_PER_CALL, right - left + 1)
            lead, left, right = kernels.take_larger_ends(self._slots, left, right, turns)
            margin += sign * lead
            sign *= (-1) ** turns
        self._slots[slot] = displaced
        return margin

    def line(self) -> str:
        assert self._sizes is not None
        blocks, sizes = self._blocks(), self._sizes[: self._height]
        line = np.empty(int(sizes.sum()), dtype=np.uint8)
        done, left, right = 0, 0, self._height - 1
        while left <= right:
            turns = min(TURNS_PER_CALL, right - left + 1)
            moves, left, right = kernels.write_line(blocks, sizes, left, right, turns, line[done:])
            done += moves
        return str(line.data, "ascii")

    def _blocks(self) -> Int64s:
        return self._slots[1 : 1 + self._height]

    def _reserve(self, needed: int) -> None:
        if needed <= len(self._slots):
            return
        # Untouched pages cost no memory, whereas each copy of a tall stack costs a pass over it.
        try:
            self._grow(max(2 * needed, min(256 * self._height, 1 << 27)))
        except MemoryError:  # Some systems count untouched pages too.
            self._grow(2 * needed)

    def _grow(self, capacity: int) -> None:
        slots = _grown(self._slots, self._height + 1, capacity)
        if self._sizes is not None:
            self._sizes = _grown(self._sizes, self._height, capacity)
        self._slots = slots


def _grown(array: Int64s, used: int, capacity: int) -> Int64s:
    grown = np.empty(capacity, dtype=np.int64)
    grown[:used] = array[:used]
    return grown
