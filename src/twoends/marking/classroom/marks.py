"""The marks file. Its columns and their values are a stored format, the same in every language."""

import csv
import io
import re
import unicodedata
from collections.abc import Mapping, Sequence

from twoends.errors import excerpt
from twoends.i18n import language
from twoends.marking.families import FAMILIES, Limits, families
from twoends.marking.report import Report
from twoends.play.wording import row_text

COLUMNS = ("student", "verdict", "mistake", "counterexample", *FAMILIES)

_FORMULA = re.compile(r"\s*[=+\-@]")
# A spreadsheet gives back a plain student number unchanged, but not 007, 1-2 or 1E5.
_PLAIN_NUMBER = re.compile(r"[1-9]\d{0,10}")
_NUMBER_LIKE = re.compile(r"[\W\d]*\d[\W\d]*([eE]\d+)?|true|false|vrai|faux|#.*", re.IGNORECASE)


def marks_csv(names: Sequence[str], reports: Sequence[Report], limits: Limits) -> bytes:
    """Excel needs the byte order mark to read UTF-8, and in French it splits at semicolons."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if language() == "fr" else ",", quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    has_rows = {family: bool(rows) for family, rows in families(limits).items()}
    for name, report in zip(names, reports, strict=True):
        writer.writerow([_as_text(name), *_cells(report, has_rows)])
    return text.getvalue().encode("utf-8-sig")


def _cells(report: Report, has_rows: Mapping[str, bool]) -> list[str]:
    # The brackets keep a row such as -5 or 1 2 3 from being read as a formula or a date.
    row = f"[{row_text(report.counterexample.cards)}]" if report.counterexample else ""
    results = (
        ("pass" if family in report.families_passed else "fail") if has_rows[family] else ""
        for family in FAMILIES
    )
    return [report.verdict, report.mistake or "", row, *results]


def _as_text(name: str) -> str:
    name = printable_name(name)
    plain = unicodedata.normalize("NFKC", name)
    is_altered = _NUMBER_LIKE.fullmatch(plain) and not _PLAIN_NUMBER.fullmatch(name)
    return f"'{name}" if _FORMULA.match(plain) or is_altered else name


def printable_name(name: str) -> str:
    return excerpt(name.replace("\u00a0", " "), 200)
