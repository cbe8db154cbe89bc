"""The linear-time method, in its readable form.

It is Tomasz Idziaszek's (*An Optimal Algorithm for Calculating the Profit in the Coins in a Row
Game*). Three neighbours x ≤ m ≥ y can be fused into one block worth x − m + y without changing
the margin. When nothing is left to fuse, the blocks form a valley, where greedy play is perfect.
"""

from collections.abc import Iterable, Sequence


def fuse(cards: Iterable[int], blocks: list[int]) -> list[int]:
    """Push `cards` onto the valley `blocks`, fusing all that can be fused. O(1) a card."""
    top = len(blocks) - 1
    for card in cards:
        while top > 0 and card <= blocks[top] >= blocks[top - 1]:
            middle = blocks.pop()
            card += blocks.pop() - middle
            top -= 2
        blocks.append(card)
        top += 1
    return blocks


def margin(cards: Iterable[int]) -> int:
    """The first player's total minus the second's, under perfect play. O(n)."""
    # A valley's largest block is always at an end. It is two runs, so sorting is linear.
    lead = 0
    for block in sorted(fuse(cards, [])):
        lead = block - lead
    return lead


def margins_with(first: int, blocks: list[int], last: int) -> list[int]:
    """The margins of what each opening leaves, from the blocks of the cards between the ends."""
    return [margin([*blocks, last]), margin([first, *blocks])]


def fuse_with_sizes(cards: Iterable[int], blocks: list[int], sizes: list[int]) -> None:
    """`fuse`, also recording how many cards each block holds."""
    for card in cards:
        size = 1
        while len(blocks) >= 2 and blocks[-2] <= blocks[-1] >= card:
            middle = blocks.pop()
            card += blocks.pop() - middle
            size += sizes.pop() + sizes.pop()
        blocks.append(card)
        sizes.append(size)


def valley_line(blocks: Sequence[int], sizes: Sequence[int]) -> str:
    """A perfect game: take the larger end block, whole, card by card. O(n)."""
    left, right = 0, len(blocks) - 1
    moves = []
    while left <= right:
        if blocks[left] >= blocks[right]:
            moves.append("L" * sizes[left])
            left += 1
        else:
            moves.append("R" * sizes[right])
            right -= 1
    return "".join(moves)
