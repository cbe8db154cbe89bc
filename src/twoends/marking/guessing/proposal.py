"""Trying a submission's candidates, and marking the question that fits best."""

from collections.abc import Iterator

from twoends.errors import TwoEndsError, excerpt
from twoends.i18n import N_, Message
from twoends.marking.guessing.candidates import Candidate, Role, calls_for
from twoends.marking.guessing.chooser import Decision, choose
from twoends.marking.kinds import KINDS
from twoends.marking.kinds.kind import Kind
from twoends.marking.outcome import Entry
from twoends.marking.report import Report
from twoends.marking.settings import Settings, require_varying
from twoends.marking.verdict import mark
from twoends.marking.workspace import Workspace

_MOST_ENTRIES = 60
_SAMPLE_ROWS = 12
_DISAGREEMENT = N_(
    "{right} is right and {wrong} is not, and nothing shows which of them is the answer. "
    "Name the one to check, as FILE:FUNCTION or in a lab.toml."
)


def guess_and_mark(workspace: Workspace) -> Report:
    settings = workspace.settings
    candidates = _candidates(workspace, settings)
    # A choice is the one answer whose function may not take the row.
    if not settings.answer and all(each.role is Role.REFUSES_THE_ROW for each in candidates):
        choosers = _candidates(workspace, settings.asking("choice"))
        candidates = [each for each in choosers if each.role >= Role.NEAR] or candidates
    if workspace.submission.function and not candidates and not workspace.errors:
        raise TwoEndsError(
            "{file} has no function {name} that receives the list of cards",
            file=workspace.submission.programs[0],
            name=excerpt(workspace.submission.function),
        )
    lack = Message("No function receives the list of cards, and nothing reads the input.")
    if settings.answer and KINDS[settings.answer].calls != Kind.calls:
        lack = Message(
            "No function takes the arguments ({names}).",
            names=KINDS[settings.answer].calls[0].replace(" ", ", "),
        )
    if not candidates:
        return workspace.nothing_to_run(lack)
    decision = choose(candidates, settings.rows[1])
    chosen = decision.chosen
    if decision.rival and not decision.by_name:
        labels = {"right": chosen.entry.label, "wrong": decision.rival.entry.label}
        return Report("unreadable", problem=Message(_DISAGREEMENT, **labels))
    if workspace.errors and chosen.role < Role.NEAR:
        return workspace.nothing_to_run(lack)
    chosen.trial.run(settings.rows[0])
    if chosen.role is Role.RIGHT:
        require_varying(chosen.question.answer, settings.limits)
    is_detected = settings.answer or chosen.fit.readable >= 0.5 or chosen.fit.agreement
    report = mark(chosen.question, chosen.trial, settings)
    remarks = tuple(_remarks(workspace, decision, candidates))
    return report._replace(kind=report.kind if is_detected else None, remarks=remarks)


def _candidates(workspace: Workspace, settings: Settings) -> list[Candidate]:
    entries = [entry for entry in workspace.entries if any(calls_for(entry, settings.answer))]
    if wanted := workspace.submission.function:
        entries = [each for each in entries if wanted in (each.function, *each.function.split("."))]
    # Of a function that takes bounds, the bounds that matter are those that its caller passes.
    callers = [each for each in entries if not each.prints and each.parameters < 3]
    called = frozenset[tuple[str, str]]().union(*(each.uses for each in callers))
    entries = [each for each in entries if each.parameters < 3 or each.key not in called]
    found = (_best_call(workspace, settings, entry) for entry in entries[:_MOST_ENTRIES])
    return list(filter(None, found))


def _best_call(workspace: Workspace, settings: Settings, entry: Entry) -> Candidate | None:
    short, tried = settings.rows[0], []
    for call in calls_for(entry, settings.answer):
        if trial := workspace.trial(entry, call):
            tried.append(candidate := Candidate(trial, call))
            trial.run(short[:: len(short) // _SAMPLE_ROWS or 1])
            if candidate.role >= Role.NEAR or candidate.fit.method:
                trial.run(short)
            if candidate.role is Role.RIGHT:
                return candidate
            if trial.reached_limit and "table" in call.arguments:  # So would every other view.
                break
    return max(
        tried, key=lambda each: (bool(each.fit.method), each.role, each.fit.agreement), default=None
    )


def _remarks(workspace: Workspace, decision: Decision, tried: list[Candidate]) -> Iterator[Message]:
    if decision.rival:
        yield Message(
            "It disagrees with {rival}, and was chosen for its name alone.",
            rival=decision.rival.entry.label,
        )
    others = [
        each.entry.label for each in tried if each is not decision.chosen and each.fit.readable
    ]
    if others:
        yield Message("Also found: {programs}.", programs=excerpt(", ".join(others), 300))
    if unbuilt := ", ".join(error.args[0] for error in workspace.errors):
        yield Message("Left out for a build error: {files}.", files=excerpt(unbuilt, 300))
