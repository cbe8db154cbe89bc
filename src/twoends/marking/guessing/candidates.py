"""The closed vocabulary of calls, and what a candidate's answers show it to be."""

from collections.abc import Iterator
from enum import IntEnum, auto
from functools import cache

from twoends import exercise
from twoends.game import Row
from twoends.marking.fit import PLAUSIBLE, Fit, best_fit, every_form, right_kind
from twoends.marking.kinds import KINDS
from twoends.marking.kinds.kind import Judgement, Status, solution_of
from twoends.marking.kinds.printed import is_number, numbers_in
from twoends.marking.kinds.table_shapes import is_table
from twoends.marking.kinds.totals import Both, First
from twoends.marking.outcome import Cause, Entry, Outcome
from twoends.marking.question import Question
from twoends.marking.trial import Trial
from twoends.play.referee import duel

# Arguments, and the first index. A class's constructor takes the first few, its method the rest.
_CALLS = (
    *(("cards", 0), ("cards n", 0), ("n cards", 0)),
    *(("cards i j", 0), ("cards i n", 0), ("cards i j", 1)),
    *(("i j cards", 0), ("i n cards", 0), ("i j cards", 1)),
)
# The exercise asks about these two strategies, so a good answer may well include them.
_SET_STRATEGIES = ("both-greedy", "parity-sum")
_SIDE_QUANTITIES = (
    sum,
    exercise.greedy_guarantee,
    lambda cards: solution_of(cards).second,
    lambda cards: duel(cards, "optimal", "greedy").first,
)


class Role(IntEnum):
    """From the least likely to be meant as the answer, to the most."""

    REFUSES_THE_ROW = auto()
    ASIDE = auto()
    SET_STRATEGY = auto()
    OTHER_KIND = auto()
    FAR_OFF = auto()
    NEAR = auto()
    RIGHT = auto()


def calls_for(entry: Entry) -> Iterator[Question]:
    if not entry.function:
        yield Question()
    for text, base in _CALLS:
        if len(names := tuple(text.split())) == entry.constructor + entry.parameters:
            construct, arguments = names[: entry.constructor], names[entry.constructor :]
            yield Question(entry.function, construct=construct, arguments=arguments, base=base)


class Candidate:
    """`asked` is the kind of answer that --answer gives."""

    def __init__(self, trial: Trial, call: Question, asked: str | None) -> None:
        self.trial, self.entry, self._call, self._asked = trial, trial.entry, call, asked
        self._after = cache(lambda _rows_run: self._assessed())

    @property
    def fit(self) -> Fit:
        return self._after(len(self.trial.outcomes))[0]

    @property
    def role(self) -> Role:
        return self._after(len(self.trial.outcomes))[1]

    @property
    def question(self) -> Question:
        return self._call._replace(answer=self.fit.kind.name, view=self.fit.kind.view)

    def _assessed(self) -> tuple[Fit, Role]:
        names = [self._asked] if self._asked else _possible_kinds(self.trial.outcomes)
        forms = every_form(names, self.entry.prints)
        fit = best_fit(self.trial, [each for each in forms if self._asked or each.is_evident])
        return fit, _role(self.trial, fit)


def _possible_kinds(outcomes: dict[Row, Outcome]) -> list[str]:
    """Of a tuple, the first item is the answer: a right item must not hide a wrong one."""
    cards = max((row for row in outcomes if outcomes[row].returned), key=len, default=())
    if cards and isinstance(value := outcomes[cards].returned, list):
        if is_table(value) or is_table(value[0]):
            return ["table"]
        if is_number(value[0]):
            # A total may come with the opponent's, or with the margin.
            pair, right = Both().from_value(value[:2]), solution_of(cards)
            return ["both"] if pair and pair[1] != right.margin else ["first", "margin"]
    return list(KINDS)


def _role(trial: Trial, fit: Fit) -> Role:
    if fit.agreement == 1:
        return Role.RIGHT
    entry, half = trial.entry, len(trial.outcomes) / 2
    failures = [(trial.outcomes[cards], each) for cards, each in trial.failures(fit.kind).items()]
    if sum(_is_refusal(entry, outcome) for outcome, _each in failures) > len(failures) / 2:
        return Role.REFUSES_THE_ROW
    if right_kind(trial):
        return Role.OTHER_KIND
    if fit.method:
        return Role.SET_STRATEGY if fit.method in _SET_STRATEGIES else Role.NEAR
    if all(_shows_the_answer(*failure) for failure in failures) or _is_aside(trial, fit):
        return Role.ASIDE
    if fit.agreement >= PLAUSIBLE:
        return Role.NEAR
    is_silent = sum(each.status is Status.UNREADABLE for _outcome, each in failures) > half
    return Role.ASIDE if is_silent or (entry.function and entry.prints) else Role.FAR_OFF


def _is_refusal(entry: Entry, outcome: Outcome) -> bool:
    """It wants something other than a row: a table, a file's name, a player at the keyboard."""
    fault = outcome.fault
    if entry.function:
        return bool(fault and fault.name in ("TypeError", "AttributeError", "EOFError"))
    return outcome.misread_input or bool(fault and fault.cause is not Cause.ERROR)


def _shows_the_answer(outcome: Outcome, failure: Judgement) -> bool:
    """A program that prints the right answer, then something else, has not spoiled it."""
    expected = failure.expected if isinstance(failure.expected, tuple) else (failure.expected,)
    shown = numbers_in(outcome.printed or "") if failure.status is Status.WRONG else []
    return all(is_number(number) and number in shown for number in expected)


def _is_aside(trial: Trial, fit: Fit) -> bool:
    """Whether it gives something else that a student may well compute on the way."""
    values = {cards: First().read(outcome)[0] for cards, outcome in trial.outcomes.items()}
    if any(all(values[cards] == each(cards) for cards in values) for each in _SIDE_QUANTITIES):
        return True
    # A side as an index or as a card, or the winner's number. One that is always the same, such
    # as a table's empty corner or its first cell, is none of them.
    matches = [
        [value == code for code in (-1, 0, 1, 2, len(cards) - 1, len(cards), cards[0], cards[-1])]
        for cards, value in values.items()
        if len(cards) > 1
    ]
    varies = not any(map(all, zip(*matches, strict=True)))
    return bool(matches) and not fit.kind.is_word and all(map(any, matches)) and varies
