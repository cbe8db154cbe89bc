"""The exam sheets and their key."""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

from twoends.i18n import _, language
from twoends.lesson.documents import Paper, markdown
from twoends.lesson.tables import TableWriter
from twoends.lesson.variants import Variant, explanations
from twoends.play.wording import row_text

# Out of 20. The sheets and the key's marking scheme both read them here.
POINTS = {
    "greedy": 3,
    "recurrence": 3,
    "algorithm": 2,
    "table": 4,
    "total": 1,
    "rule": 2,
    "opening": 1,
    "even": 2,
    "odd": 2,
}


class Exam(NamedTuple):
    """Without a `seed`, the one row is the teacher's own."""

    variants: Sequence[Variant]
    seed: int | None = None
    is_mixed: bool = False
    given_title: str = ""

    @property
    def title(self) -> str:
        return self.given_title or _("Cards from both ends")

    @property
    def origin(self) -> str:
        """The arguments that choose these rows."""
        cards = self.variants[0].cards
        if self.seed is None:
            return row_text(cards)
        flag = "--mixed" if self.is_mixed else "--no-mixed"
        return f"--size {len(cards)} --seed {self.seed} {flag}"

    @property
    def command(self) -> str:
        count = "" if self.seed is None else f"--variants {len(self.variants)} "
        title = f" --title={shlex.quote(self.given_title)}" if self.given_title else ""
        return f"twoends sheet {count}{self.origin}{title} --lang {language()}"

    def sheets(self, tables: TableWriter) -> Paper:
        parts = [
            (each.name, markdown("sheet", tables, exam=self, variant=each, points=POINTS))
            for each in self.variants
        ]
        return Paper(self.title, parts)

    def key(self, tables: TableWriter) -> Paper:
        text = markdown("key", tables, exam=self, points=POINTS, causes=explanations())
        return Paper(self.title, [(_("Key"), text)])
