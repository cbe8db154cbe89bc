"""Words may surround a list, and come before bare cards, but never hide a run of numbers.

A list becomes one line with marks of its own, ⟦4，2；8⟧, for later rules to tell it by.
"""

from twoends.i18n import N_
from twoends.reading.grammar.rule import BLANK, LETTER, NUMBER, Rule
from twoends.reading.numerals import FIXED_SPACES, NO_VALUE, SIGN

_BOUND = r"""\s,;"'()\[\]{}|⟦⟧"""
_FREE = rf"(?<![^{_BOUND}=:])(?<![0-9]:)"
_DAY_AND_YEAR = rf"(?<={LETTER} )[0-9]{{1,2}}, (?:19|20)[0-9]{{2}}(?![0-9])"
_RUN = rf"""{_FREE}(?!{_DAY_AND_YEAR}){NUMBER}[ \t,;"'{FIXED_SPACES}]+{NUMBER}(?![^{_BOUND}])"""

_ITEM = rf"""["']?{NUMBER}(?:['’][0-9]{{3}})*["']?"""
_SEVERAL = rf"[\[{{][\s,;]*{_ITEM}\s*[,;]|[\[({{]\s*{_ITEM}(?:[\s,;]+{_ITEM}|\s*[,;]\s*\))"
_SINGLE = rf"""[\[{{]\s*["']?{SIGN}?[0-9][0-9.e+'’"\s]*[\]}}]|\(\s*(?={SIGN}){NUMBER}\s*\)"""
_FLAT = r"[^\[\](){}]*"
_BRACKETS = rf"\[{_FLAT}(?:\]|\Z)|\({_FLAT}(?:\)|\Z)|\{{{_FLAT}(?:\}}|\Z)"
_LIST_MARKS = dict(zip("[({])},;\n\t", "⟦⟦⟦⟧⟧⟧，；\v\v", strict=True))
_BESIDE_A_LIST = r"^[^⟦\n]+(?=⟦)|(?<=⟧).+"

_WORD_FIRST = rf"""(?:[ \t,;"']|#{{2,}} )*(?!{NO_VALUE}){LETTER}"""
_TITLE = rf"{_WORD_FIRST}(?!.*(?:{_RUN}|{_SEVERAL}|⟦)).*"
_LABEL = rf"{_WORD_FIRST}(?:(?!{_RUN}).)*?[=:](?= *(?:{_RUN}|[\[({{]))"
_SENTENCE = (
    rf"{_WORD_FIRST}[^0-9\n]*{LETTER} {LETTER}+ +(?=(?:{NUMBER}[,; ]+){{2,}}{NUMBER}[^0-9]*\Z)"
)

_SKIPPED = N_("line {line}: {text} is skipped")

RULES = (
    Rule("Cards\n4 2", LETTER, name="words"),
    Rule(
        "4 2\nOutput:\n4",
        r"^ *(?:[a-z]+ )?(?:output|sortie)\b.*(?:\n(?!.*(?:input|entrée)).*)*",
        "[0-9][^0-9]*?",
        signs="uUrR",
        when="last",
        becomes=BLANK,
        notice=_SKIPPED,
    ),
    # One number makes a list only where no word comes first, unlike v[0] or Row [2024].
    Rule(
        "[4, 2]",
        _BRACKETS,
        rf"(?={_SEVERAL})|(?:^|(?<=[^\w\s\]])|(?<=\]) ) *(?={_SINGLE})"
        rf"|^ *(?=\[[\s,;]*{SIGN}?[0-9])",
        signs="[({",
        name="list",
        becomes=_LIST_MARKS,
    ),
    Rule(
        "[4, 2",
        "⟦",
        after=r"[^⟧]*\Z",
        signs="⟦",
        when="last",
        refusal=N_("{text} is never closed: the input may be cut short"),
    ),
    Rule(
        "[[4], [2]]",
        "⟦",
        rf"[\[{{](?:{NUMBER}[\s,;]+)*\s*",
        signs="⟦",
        refusal=N_("{text} opens a bracket inside another; a row is one flat list"),
    ),
    Rule(
        "4 [2 8]",
        rf"{_RUN}(?=[^⟦⟧\n]*⟦)|{_FREE}{NUMBER}(?=[ \t,;]*⟦)|(?<=⟧)[ \t,;\[{{]*{NUMBER}"
        rf"|(?<=⟧).*?(?:⟦|{_RUN})",
        signs="⟦",
        refusal=N_("{text} is out of place: one pair of brackets must hold the whole row"),
    ),
    Rule(
        "v = [4, 2] * 3",
        _BESIDE_A_LIST,
        rf"(?:^|(?<=⟧))(?=[^⟦\n]*(?<![\w\[]){NUMBER})",
        signs="⟦",
        notice=_SKIPPED,
    ),
    Rule("Take [4, 2] first", _BESIDE_A_LIST, signs="⟦", becomes=BLANK),
    Rule("id,v\n1,4", rf'\A[^0-9]*{LETTER}"?[,;\t]"?{LETTER}', signs=",;\t", name="table"),
    Rule(
        "4\n;;\n2",
        r'^[ \t]*(?:(?:[,;]|" *")[ \t]*)+$',
        signs=',;"',
        becomes=BLANK,
        notice=N_("line {line} is skipped as an empty row"),
    ),
    Rule("[4, 2]\nGood luck", f"^{_TITLE}", when="list words", becomes=BLANK, notice=_SKIPPED),
    Rule(
        "Row (2024)\n4\n2",
        rf"\A(?:\s*^{_TITLE}$)+",
        after=r"\s*\S",
        name="title",
        when="words",
        unless="started",
        becomes=BLANK,
        notice=N_("line {line} is skipped as a title: {text}"),
    ),
    Rule(
        "Cards: 4 2",
        f"{_LABEL}|{_SENTENCE}",
        r"\A\s*",
        name="label",
        when="words",
        unless="started",
        becomes=BLANK,
        notice=N_("line {line}: the numbers after {text} are cards"),
    ),
    Rule(
        "Let us take 4, 2, 8 to begin with.",
        rf"[.,;]?\s+(?!{NO_VALUE}){LETTER}{{2}}(?![^0-9]*(?:\.\.|…))[^0-9]*\Z",
        "[0-9]",
        when="label last",
        becomes=BLANK,
        notice=_SKIPPED,
    ),
    Rule(
        "x 4 2\n8",
        rf"{_WORD_FIRST}[^\s,;]*",
        r"\A\s*",
        f".*{_RUN}",
        when="words",
        unless="started",
        refusal=N_(
            "{text} is not a number, yet cards may follow it on this line: "
            "delete it, or put # and a space before the line if it is a title"
        ),
    ),
)
