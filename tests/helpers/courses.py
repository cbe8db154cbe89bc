"""A teacher who marks a class several times, from a folder or through a model of Moodle."""

import csv
import html
import io
import re

from tests.helpers.classes import REVIEW_HEADINGS, rows_of, zipped
from tests.helpers.labs import SHORT_LAB
from tests.helpers.samples import write

COLUMNS = ["Identifier", "Full name", "Status", "Grade", "Maximum grade", "Last modified (grade)"]


class Course:
    """`work` is each student's code, by name. In the lab, Q2 has 8 points and Q4 has 2."""

    def __init__(self, run, folder, work):
        self.run, self.folder, self.work = run, folder, dict(work)
        self.review = folder / "marks-review.csv"
        write(folder, {"lab.toml": SHORT_LAB})

    def hand_in(self):
        """Gives the arguments that name the class."""
        work = {f"{name}.py": f"# {name}\n{code}" for name, code in self.work.items()}
        write(self.folder, {"class.zip": zipped(work)})
        return "class.zip"

    def grade(self, options=""):
        return self.run(f"grade {self.hand_in()} --lab lab.toml -o marks.csv {options}")

    def mark(self, options=""):
        """Gives each student's mark. The summary is then in `said`."""
        result = self.grade(options)
        assert result.status == 0, result.err
        self.said = " ".join(result.out.split())
        return {row[0]: row[1] for row in rows_of(self.folder / "marks.csv")[1:]}

    def refusal(self, options=""):
        """The one line of a run that must fail, and change no output."""
        before = self.outputs()
        status, out, err = self.grade(options)
        assert (status, out, err.count("\n"), self.outputs()) == (2, "", 1, before), err
        return err

    def outputs(self):
        paths = [*self.folder.glob("marks*"), *self.folder.glob("marks-*/*.*")]
        views = (path for path in paths if path.is_file() and "sqlite" not in path.name)
        return {path.name: path.read_bytes() for path in views if path.name[0] != "."}

    def decide(self, *lines):
        """Add these lines to the review file."""
        earlier = self.review.read_bytes() if self.review.exists() else REVIEW_HEADINGS.encode()
        self.review.write_bytes(earlier + "".join(f"{line}\n" for line in lines).encode())

    def edit(self, old, new):
        assert old.encode() in self.review.read_bytes()
        self.review.write_bytes(self.review.read_bytes().replace(old.encode(), new.encode()))


def exported(comment):
    """As PHP's strip_tags, then html_entity_decode with ENT_COMPAT, which skips the apostrophe."""
    return html.unescape(re.sub("<[^>]*>", "", comment).replace("&#x27;", "&amp;#x27;"))


class Moodle(Course):
    """It keeps grades and comments, dates each change, and exports a comment without its tags.

    A student's name may end with " #2", to tell namesakes apart here.
    """

    def __init__(self, run, folder, work, maximum=10, decimals=2):
        super().__init__(run, folder, work)
        self.maximum, self.decimals = maximum, decimals
        self.grades, self.comments, self.statuses = {}, {}, {}
        self._records, self._clock = {}, 0

    def hand_in(self):
        sheet, files = io.StringIO(), {}
        csv.writer(sheet).writerow([*COLUMNS, "Feedback comments"])
        for number, (key, code) in enumerate(self.work.items(), 1):
            name, status = key.partition(" #")[0], self.statuses.get(key, "Submitted -  - ")
            grades = (self._shown(self.grades.get(key)), self._shown(self.maximum))
            comment = exported(self.comments.get(key, ""))
            row = [f"Participant {number}", name, status, *grades, self._date(key), comment]
            csv.writer(sheet).writerow(row)
            if code is not None:
                files[f"{name}_{number}_assignsubmission_file/lab.py"] = f"# {key}\n{code}"
        write(self.folder, {"class.zip": zipped(files), "sheet.csv": sheet.getvalue()})
        return "class.zip --worksheet sheet.csv"

    def upload(self):
        """Mark, then upload each worksheet. Gives the names of the rows that were sent."""
        self.marks, sent = self.mark(), []
        for file in ("marks-worksheet.csv", "marks-grades-only.csv"):
            for row in rows_of(path)[1:] if (path := self.folder / file).exists() else ():
                sent.append(key := list(self.work)[int(row[0].split()[1]) - 1])
                if row[3]:
                    self.grades[key] = float(row[3])
                if row[6:]:
                    self.comments[key] = row[6]
        return sent

    def _shown(self, grade):
        return "" if grade is None else f"{grade + 1e-9:.{self.decimals}f}"

    def _date(self, key):
        record = (self.grades.get(key), self.comments.get(key))
        known, date = self._records.get(key, ((None, None), "-"))
        if record != known:
            self._clock += 1
            self._records[key] = record, (date := f"Day {self._clock}")
        return date
