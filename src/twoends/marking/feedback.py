"""A report in the reader's words, for the terminal and for a feedback file alike."""

from collections.abc import Iterator

from twoends.i18n import N_, _
from twoends.marking.causes import fault_lines, quoted
from twoends.marking.diagnosis.naming import EXPLANATIONS
from twoends.marking.families import LONG_CARDS, Limits, is_long
from twoends.marking.kinds.kind import Status
from twoends.marking.kinds.printed import last_line
from twoends.marking.outcome import Cause, Entry
from twoends.marking.question import Question
from twoends.marking.report import Counterexample, Report
from twoends.marking.settings import Settings
from twoends.play.review import perfect_review
from twoends.play.wording import card_count, move_listing, result_text, row_text
from twoends.render.text import listing_lines
from twoends.solver.table import build_table
from twoends.solver.table_grid import spoken_line

VERDICT_NAMES = {
    "correct": N_("Correct"),
    "slow": N_("Slow"),
    "wrong": N_("Wrong"),
    "crash": N_("Crash"),
    "build-error": N_("Build error"),
    "unreadable": N_("Unreadable"),
}


def report_lines(report: Report, settings: Settings) -> Iterator[str]:
    """A line that starts with a space, or is part of a table, must not be wrapped."""
    yield _("{verdict}: {summary}").format(
        verdict=_(VERDICT_NAMES[report.verdict]), summary=_summary(report)
    )
    if report.problem:
        yield report.problem.translated()
    if fault := report.fault:
        yield from quoted(fault.words) if fault.words else fault_lines(fault, settings)
    if report.mistake:
        explanation = _(EXPLANATIONS[report.mistake])
        yield ""
        yield _("Mistake: {name}. {why}").format(name=report.mistake, why=explanation)
    if report.right_kind and report.kind and report.right_kind.name != report.kind.name:
        yield ""
        yield _("It is right for another question: {given} ({meaning}), not {asked}.").format(
            given=report.right_kind.name,
            meaning=report.right_kind.description(),
            asked=report.kind.name,
        )
    if report.counterexample:
        yield ""
        yield from _counterexample_lines(report, report.counterexample, settings)
    if report.question:
        yield ""
        yield from _scope_lines(report, report.question, settings)


def _summary(report: Report) -> str:
    counts = {"failed": report.rows_failed, "tried": report.rows_tried}
    if report.verdict == "correct":
        return _("the answer is right on all {tried} rows.").format(**counts)
    if report.verdict == "slow":
        return _("the answers are right, but the program does too much work.")
    if report.verdict == "build-error":
        return _("{file} could not be built.").format(file=report.entry.file or "--build")
    if not report.rows_tried:
        return _("the submission could not be checked.")
    if report.rows_tried == 1:
        return _("it fails on the first row.")
    return _("it fails on {failed} of the {tried} rows tried.").format(**counts)


def _counterexample_lines(
    report: Report, example: Counterexample, settings: Settings
) -> Iterator[str]:
    cards, judgement, outcome = example
    shown = card_count(len(cards)) if report.verdict == "slow" else f"[{row_text(cards)}]"
    yield _("Row: {cards}").format(cards=shown)
    if outcome.fault:
        yield from fault_lines(outcome.fault, settings)
        is_exponential = report.verdict == "slow" and len(cards) <= LONG_CARDS
        if is_exponential and outcome.fault.cause is not Cause.TOTAL_TIME:
            yield _(
                "This happens when the same configuration (i, j) is solved again and again: "
                "keep each result in a table."
            )
    elif judgement.status is Status.UNREADABLE:
        yield from _unreadable_lines(example, report.entry)
    elif report.kind:
        yield from report.kind.explain(*example)
        if judgement.line:
            yield _("It printed:")
            yield from quoted(judgement.line)
    ran_out = outcome.fault and outcome.fault.cause is Cause.END_OF_INPUT
    if not report.entry.function and (outcome.misread_input or ran_out):
        yield _(
            "The input has two lines: the number of cards, then the cards, with spaces between."
        )
    if judgement.status is Status.WRONG:
        yield ""
        yield from _proof_lines(example)


def _unreadable_lines(example: Counterexample, entry: Entry) -> Iterator[str]:
    printed = example.outcome.printed
    if printed is None:
        yield _("No answer can be read from what it returned:")
        yield from quoted(example.outcome.shown)
    elif line := last_line(printed):
        yield _("No answer can be read from what it printed, which ends with:")
        yield from quoted(line)
    elif entry.function:
        yield _("It neither returned nor printed anything.")
    else:
        yield _("It printed nothing. It must read n and the cards, and print the answer.")


def _proof_lines(example: Counterexample) -> Iterator[str]:
    i, j = example.judgement.cell or (1, len(example.cards))
    cards = example.cards[i - 1 : j]
    table = build_table(cards)
    game, solution = perfect_review(table), table.at(1, len(cards))
    yield _("The perfect game on {cards} ends {result}.").format(
        cards=card_count(len(cards)) if is_long(cards) else f"[{row_text(cards)}]",
        result=result_text(game.first, game.second),
    )
    if len(cards) > 1:
        yield _("Opening left guarantees {left}, and opening right {right}.").format(
            left=solution.left, right=solution.right
        )
    yield ""
    listing = [spoken_line(game.line)] if is_long(cards) else listing_lines(*move_listing(game))
    yield from (f"  {line}" for line in listing)


def _scope_lines(report: Report, question: Question, settings: Settings) -> Iterator[str]:
    yield _("Checked: {program}.").format(program=_entry_text(report.entry, question))
    yield from (remark.translated() for remark in report.remarks)
    if kind := report.kind:
        if settings.answer:
            template = _("Answer: {kind}, {meaning}.")
        else:
            template = _("Answer detected: {kind}, {meaning}. Use --answer to ask for another.")
        yield template.format(kind=kind.name, meaning=kind.description())
    yield limits_text(settings.limits)
    if kind:
        yield _("The question, as lines of a lab.toml:")
        yield from (f"    {line}" for line in question.toml_lines())


def _entry_text(entry: Entry, question: Question) -> str:
    if not entry.function:
        return _("what {file} prints").format(file=entry.file or "--run")
    template = _("what {call} prints, in {file}") if entry.prints else _("{call}, in {file}")
    return template.format(call=question.call_text(), file=entry.file)


def limits_text(limits: Limits) -> str:
    if limits.even:
        lengths = _("an even number of cards up to {most}, and one row of 60")
    else:
        lengths = _("1 to {most} cards, and rows of 59 and 60")
    return _("Rows: {lengths}; values from {least} to {top}.").format(
        lengths=lengths.format(most=limits.most_cards),
        least=limits.least_value,
        top=limits.most_value,
    )
