"""Words may surround a list, and come before bare cards, but never hide a run of numbers.

A list becomes one line with marks of its own, ⟦4，2；8⟧, for later rules to tell it by.
"""

from twoends.i18n import N_
from twoends.reading.grammar.rule import BLANK, LETTER, NUMBER, Rule
from twoends.reading.numerals import FIXED_SPACES, NO_VALUE, REFUSALS, SIGN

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
_LABEL = rf"{_WORD_FIRST}(?:(?!{_RUN}).)*?[=:](?=[ \t]*(?:{_RUN}|[\[({{]))"
_SENTENCE = (
    rf"{_WORD_FIRST}[^0-9\n]*{LETTER} {LETTER}+ +(?=(?:{NUMBER}[,; ]+){{2,}}{NUMBER}[^0-9]*\Z)"
)

_SKIPPED = N_("line {line}: {text} is skipped")
_AFTER_WORDS = N_("line {line}: the numbers after {text} are cards")

RULES = (
    Rule("Cards\n4 2", LETTER, name="words"),
    Rule("4 2\nOutput:\n4", signs="uUrR", when="last words", becomes=BLANK, notice=_SKIPPED,
         before=rf"^(?= *{SIGN}?[0-9]|.*(?:{_RUN}|{_SEVERAL})).*\n[^0-9]*?",
         text=r"^ *(?:[a-z]+ ){0,2}(?:output|sortie)\b.*(?:\n(?!.*(?:input|entrée)).*)*"),
    Rule("range(1, 9)", r"[\w.]+", r"(?<![\w.])", rf"\(+ *{NUMBER}[ ,]+{NUMBER}", signs="(",
         notice=_AFTER_WORDS),
    # One number makes a list only where no word comes first, unlike v[0] or Row [2024].
    Rule("[4, 2]", signs="[({", name="list", becomes=_LIST_MARKS,
         before=rf"(?={_SEVERAL})|(?:^|(?<=[^\w\s\]])|(?<=\]) ) *(?={_SINGLE})"
             rf"|^ *(?=\[[\s,;]*{SIGN}?[0-9])",
         text=_BRACKETS),
    Rule("[4, 2", signs="⟦", when="last",
         text="⟦", after=r"[^⟧]*\Z",
         refusal=N_("{text} is never closed: the input may be cut short")),
    Rule("[4, 2] ...", r"\.\.\.|…|etc\b", "[0-9⟧][ ,;，]*", signs=".…c",
         refusal=REFUSALS["ellipsis"]),
    Rule("[[4], [2]]", signs="⟦",
         before=rf"\[(?:{NUMBER}[\s,;]+)*\s*", text="⟦",
         refusal=N_("{text} opens a bracket inside another; a row is one flat list")),
    Rule("4 [2 8]", signs="⟦",
         text=rf"{_RUN}(?=[^⟦⟧\n]*⟦)|{_FREE}{NUMBER}(?=[ \t,;]*⟦)|(?<=⟧)[ \t,;\[{{]*{NUMBER}"
             rf"|(?<=⟧).*?(?:⟦|{_RUN})",
         refusal=N_("{text} is out of place: one pair of brackets must hold the whole row")),
    Rule("v = [4, 2] * 3", signs="⟦", notice=_SKIPPED,
         before=rf"(?:^|(?<=⟧))(?=[^⟦\n]*(?:(?<![\w\[])x?{NUMBER}|[+*]|{SIGN}⟦))",
         text=_BESIDE_A_LIST),
    Rule("Take [4, 2] first", _BESIDE_A_LIST, signs="⟦", becomes=BLANK),
    Rule("id,v\n1,4", rf'\A[^0-9]*{LETTER}"?[,;\t]"?{LETTER}', signs=",;\t", name="table"),
    Rule("4\n;;\n2", signs=',;"', becomes=BLANK,
         text=r'^[ \t]*(?:(?:[,;]|" *")[ \t]*)+$',
         notice=N_("line {line} is skipped as an empty row")),
    Rule("[4, 2]\nGood luck", f"^{_TITLE}", when="list words", becomes=BLANK, notice=_SKIPPED),
    Rule('{\n"v": [4, 2]\n}', "^ *[{}][ ;]*$", signs="{}", when="list", becomes=BLANK),
    Rule("Row (2024)\n4\n2", name="title", when="words", unless="started", becomes=BLANK,
         text=rf"\A(?:(?:[^\S\n]*\n)*{_TITLE}$)+", after=r"\s*\S",
         notice=N_("line {line} is skipped as a title: {text}")),
    Rule("Cards: 4 2", name="label", when="words", unless="started", becomes=BLANK,
         before=r"\A\s*(?!\s)", text=f"{_LABEL}|{_SENTENCE}",
         notice=_AFTER_WORDS),
    Rule("Let us take 4, 2, 8 to begin with.", when="label last", becomes=BLANK, notice=_SKIPPED,
         before="[0-9]",
         text=rf"[.,;]?\s+(?!{NO_VALUE}){LETTER}{{2,}}(?:\.|\s+{LETTER})[^0-9]*\Z"),
    Rule("x 4 2\n8", when="words", unless="started",
         before=r"\A\s*(?!\s)", text=rf"{_WORD_FIRST}[^\s,;]*", after=f".*{_RUN}",
         refusal=N_("{text} is not a number, yet cards may follow it on this line: "
             "delete it, or put # and a space before the line if it is a title")),
)  # fmt: skip
