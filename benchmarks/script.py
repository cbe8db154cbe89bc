"""What one would write instead of using twoends: script.py FORM FILE prints player 1's totals."""

import csv
import sys

import click  # noqa: F401  (the command pays for it too)


def first_total(cards):
    blocks = []
    for card in cards:
        while len(blocks) >= 2 and blocks[-2] <= blocks[-1] >= card:
            middle = blocks.pop()
            card += blocks.pop() - middle
        blocks.append(card)
    blocks.sort(reverse=True)
    return (sum(cards) + sum(blocks[::2]) - sum(blocks[1::2])) // 2


def games(form, file):
    if form == "row":
        yield list(map(int, file.read().split()))
    elif form == "list":
        yield list(map(int, file.read().strip("[]\n").split(",")))
    elif form == "savetxt":
        yield [int(float(word)) for word in file.read().split()]
    elif form == "column":
        rows = csv.reader(file)
        place = next(rows).index("value")
        yield [int(row[place]) for row in rows]
    else:
        for line in file:
            yield list(map(int, (next(file) if form == "counted" else line).split()))


with open(sys.argv[2]) as source:
    print("\n".join(str(first_total(cards)) for cards in games(sys.argv[1], source)))
