"""Which form of answer makes the most sense of what a program gave."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from twoends.marking.diagnosis.evidence import Evidence
from twoends.marking.kinds import KINDS
from twoends.marking.kinds.kind import Kind, Status
from twoends.marking.mistakes import mistake_in
from twoends.marking.trial import Trial

# A wrong method still agrees with the right one this often; an unrelated quantity does not.
PLAUSIBLE = 0.25


class Fit(NamedTuple):
    """`agreement` is 1 if every answer is right, and 0 if a constant would do as well."""

    kind: Kind
    agreement: float
    readable: float
    mistake: str | None = None


def best_fit(trial: Trial, kinds: Iterable[Kind]) -> Fit:
    fits = []
    for kind in kinds:
        fits.append(fit := _fit(trial, kind))
        if fit.agreement == 1 and not kind.is_one_word:
            return fit
    fits.sort(key=lambda fit: -fit.agreement)
    plausible = [fit for fit in fits if fit.agreement >= PLAUSIBLE]
    # Words beside a plausible number are a remark, and do not redeem a wrong number.
    # But a number that never changes, such as C's 1 for true, is no total.
    numeric = [fit for fit in plausible if not (fit.kind.is_word or trial.is_constant(fit.kind))]
    best = (numeric or plausible or [max(fits, key=lambda fit: fit.readable)])[0]
    for fit in fits if best.agreement < 1 else ():
        is_wrong = fit.readable == 1 and fit.agreement < 1
        if is_wrong and (mistake := mistake_in(Evidence(trial, fit.kind))):
            return fit._replace(mistake=mistake)
    return best


def every_form(kinds: Iterable[type[Kind]], prints: bool) -> list[Kind]:
    return [form for kind in kinds for view in kind.views for form in kind.forms(view, prints)]


def right_kind(trial: Trial, asked: Kind) -> Kind | None:
    """A kind for which every answer is right; the one that says the most, if there are several."""
    others = (kind for kind in reversed(KINDS.values()) if kind.takes_plain_row)
    for kind in every_form(others if asked.takes_plain_row else (), trial.entry.prints):
        statuses = (trial.judge(kind, cards).status for cards in trial.responses)
        # Always "yes" is right for not-loses on even rows, and shows nothing.
        if all(status is Status.RIGHT for status in statuses) and kind.varies_on(trial.responses):
            return kind
    return None


def _fit(trial: Trial, kind: Kind) -> Fit:
    judgements = [trial.judge(kind, cards) for cards in trial.responses]
    count = len(judgements) or 1
    readable = sum(each.status.is_read for each in judgements) / count
    agreement = sum(each.share_right for each in judgements) / count
    if kind.is_one_word and 0 < agreement < 1:
        chance = max(Counter(each.expected for each in judgements).values()) / count
        agreement = max(agreement - chance, 0) / (1 - chance) if chance < 1 else 0
    return Fit(kind, agreement, readable)
