"""The kernel that turns plain ASCII integers into int64, eight characters at a time."""

import numpy as np
from numba.extending import register_jitable
from numpy import uint64
from numpy.typing import NDArray

from twoends.solver.compiled.jit import BYTES, INT, INTS_OUT, kernel
from twoends.solver.gate import Int64s

Bytes = NDArray[np.uint8]

LONGEST_GAP = 7
_MOST_DIGITS = 18
# An integer is read only this far from the text's end, so that no word runs past it.
MARGIN = 40
_ZERO, _MINUS, _POINT, _SPACE, _LINE_END = b"0-. \n"
_POWERS_OF_TEN = 10 ** np.arange(9, dtype=np.int64)
_EACH_BYTE = 0x0101010101010101
_ONES, _HIGH_BITS = uint64(_EACH_BYTE), uint64(0x80 * _EACH_BYTE)
_ZEROS, _PAST_NINE = uint64(_ZERO * _EACH_BYTE), uint64((0x80 - 10) * _EACH_BYTE)


def _word(text: Bytes, at: int) -> uint64:
    """Eight characters, the first in the lowest byte. The compiler makes this one load."""
    word = uint64(0)
    for offset in range(8):
        word |= uint64(text[uint64(at) + uint64(offset)]) << uint64(8 * offset)
    return word


def _leading_digits(word: uint64) -> tuple[int, int]:
    """How many digits the word starts with, and their value, without a branch."""
    figures = word ^ _ZEROS
    others = (figures + _PAST_NINE) & _HIGH_BITS
    before_first_other = (others - uint64(1)) & ~others & _HIGH_BITS
    count = ((before_first_other >> uint64(7)) * _ONES) >> uint64(56)
    # In two halves, because a shift by 64 is undefined.
    half_shift = uint64(32) - uint64(4) * count
    figures = figures << half_shift << half_shift
    pairs = (figures * uint64(10) + (figures >> uint64(8))) & uint64(0x00FF00FF00FF00FF)
    fours = (pairs * uint64(100) + (pairs >> uint64(16))) & uint64(0x0000FFFF0000FFFF)
    value = (fours * uint64(10000) + (fours >> uint64(32))) & uint64(0xFFFFFFFF)
    return int(np.int64(count)), int(np.int64(value))


def _pattern(gap: Bytes) -> tuple[uint64, uint64, bool]:
    """The mask and the word that find this gap, and whether more spaces may follow it."""
    if len(gap) == 0:
        return uint64(0), uint64(1), False
    word = uint64(0)
    for offset in range(len(gap)):
        word |= uint64(gap[offset]) << uint64(8 * offset)
    return uint64((1 << 8 * len(gap)) - 1), word, gap[-1] == _SPACE or gap[-1] == _LINE_END


for _helper in (_word, _leading_digits, _pattern):
    register_jitable(_helper)


@kernel(BYTES, INT, BYTES, BYTES, INTS_OUT)
def read_integers(
    text: Bytes, end: int, along: Bytes, down: Bytes, cards: Int64s
) -> tuple[int, int]:
    """From `end`, read a gap and an integer for as long as both are plain and `cards` has room.

    A plain integer has at most 18 digits and no leading zero, and may have a minus and a final
    `.0`. An empty gap never matches. Return the number read, and where the last one ends.
    """
    along_mask, along_word, along_pads = _pattern(along)
    down_mask, down_word, down_pads = _pattern(down)
    count = 0
    last = len(text) - MARGIN
    while count < len(cards) and end < last:
        word = _word(text, end)
        is_down = word & down_mask == down_word
        if not is_down and word & along_mask != along_word:
            break
        at = end + (len(down) if is_down else len(along))
        if down_pads if is_down else along_pads:
            while text[uint64(at)] == _SPACE and at < last:
                at += 1
        negative = text[uint64(at)] == _MINUS
        first = at = at + negative
        length, value = _leading_digits(_word(text, at))
        while length == 8 and at - first < 16:
            # A constant step lets the processor fetch the next word before it has counted this one.
            at += 8
            length, figures = _leading_digits(_word(text, at))
            if at - first + length <= _MOST_DIGITS:
                value = value * _POWERS_OF_TEN[uint64(length)] + figures
        at += length
        if not 0 < at - first <= _MOST_DIGITS or (text[uint64(first)] == _ZERO and at - first > 1):
            break
        if text[uint64(at)] == _POINT and text[uint64(at + 1)] == _ZERO:
            at += 2
        cards[uint64(count)] = value * (1 - 2 * negative)
        count, end = count + 1, at
    return count, end
