"""`twoends testdata`."""

from pathlib import Path
from typing import Any

import click

from twoends.cli.files import output_option, tell_of
from twoends.cli.framework import command, option
from twoends.cli.row_options import domain_from, row_options
from twoends.errors import path_text
from twoends.i18n import N_, _
from twoends.marking.kinds import KINDS
from twoends.marking.question import input_text
from twoends.marking.rows import Domain
from twoends.marking.soundness import require_possible
from twoends.writing.results import Results


@command(
    N_(
        "Write the rows of check, and their answers, for a judge of your own.\n\n"
        "The files are NN.in and NN.ans. Rows with several right answers are left out."
    ),
    examples=["twoends testdata --answer first --max-cards 5000 --seed 7 -o tests"],
)
@option(
    "--answer",
    type=click.Choice([name for name, kind in KINDS.items() if kind.takes_plain_row]),
    required=True,
    metavar="KIND",
    help=N_("The kind of answer: any of check's but counterexample and choice."),
)
@output_option("FOLDER", N_("Where to write them."), required=True)
@row_options
def testdata(answer: str, output: Path, layout: str | None, **flags: Any) -> None:
    domain, kind = domain_from(flags, Domain()), KINDS[answer]()
    require_possible(answer, domain)
    short, long = kind.rows(domain)
    cases = {cards: text for cards in short + long if (text := kind.answer_text(cards))}
    with Results(output) as results:
        for number, (cards, text) in enumerate(cases.items(), 1):
            path = output / f"{number:0{max(len(str(len(cases))), 2)}}.in"
            results.add(path, input_text(cards, layout or "counted"))
            results.add(path.with_suffix(".ans"), f"{text}\n")
        earlier = results.as_we_wrote([*output.glob("*.in"), *output.glob("*.ans")])
        tell_of(results.commit(outdated=earlier))
    print(
        _("{count} rows and their answers are in {folder}.").format(
            count=len(cases), folder=path_text(output)
        )
    )
