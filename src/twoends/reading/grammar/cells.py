"""A space or a comma is part of a number only in a cell: within quotes, semicolons or tabs."""

from twoends.i18n import N_
from twoends.reading.grammar.rule import (
    ANY_NUMBER,
    BLANK,
    DECIMALS,
    NUMBER,
    TWO_READINGS,
    Rule,
    groups,
)
from twoends.reading.numerals import FIXED_SPACES, Comma

_OPENS, _CLOSES = r"(?:^|[;\t⟦；])[ \v]*", r"[ \v]*(?:$|[;\t⟧；])"
_COUNT = rf"2\n(?={groups(FIXED_SPACES, '')}\s*\Z)|[0-9]+\n(?={groups(FIXED_SPACES, '{2}')})"

RULES = (
    # All that there is, or all that follows a count, is as likely a row as one card.
    Rule(
        "100 200 300;",
        rf"""{groups(FIXED_SPACES)}|(?<=["']){groups(" ,")}|{groups(" ")}(?= *[;；])""",
        rf"""\A\s*(?:[⟦"']|{_COUNT})?""",
        r"""[\s"';；⟧]*\Z""",
        signs=f"\"';；{FIXED_SPACES}",
        unless="started cells",
        refusal=TWO_READINGS,
    ),
    Rule("4;2", ";", signs=";", name="cells semicolons"),
    Rule(
        '"1,234",5',
        rf"""(?P<mark>["']) *{ANY_NUMBER} *(?P=mark)""",
        r"(?<![^\s,;⟦，；])",
        r"[\s,;⟧，；]|$",
        signs="\"'",
        card=Comma.GROUPS,
    ),
    Rule("sep=,\n1 234,5", ",", signs=",", when="sep=,", becomes={"": ";"}),
    # A tab is mere space beside another separator, or before a line that has no other.
    Rule(
        "\t4,\t2",
        r"(?<![ \t])[ \t]+(?=[,;])|(?<=[,;])[ \t]+|^[ \t]+(?=[^\t\n]*[ \t]*$)",
        signs="\t",
        becomes=BLANK,
    ),
    # With one kind of mark, a line or a list is no cell. No later rule takes \f for thousands.
    Rule(
        "1,234",
        r"[^\s,;]+(?: [^\s,;]+)+(?=[ \t,]*$)|[^\s,;]+(?:,[^\s,;]+)+(?=,? *$)",
        r"^ *(?![^\n]*⟦)",
        signs=" ,",
        unless="cells",
        becomes=dict.fromkeys(" ,", "\f"),
    ),
    Rule(
        "1 234,5",
        groups(" ") + ",[0-9]+",
        "^ *",
        " *$",
        signs=",",
        unless="cells",
        refusal=TWO_READINGS,
    ),
    Rule("[1 234]", groups(" "), r"⟦\s*", r"[\s，]*(?:⟧|\Z)", signs="⟦", becomes={" ": "\f"}),
    Rule(
        "1 234;5",
        f"(?![^；⟧\n]*，){groups(' ')}{DECIMALS}",
        _OPENS,
        _CLOSES,
        signs=" ",
        name="thousands",
        notice=N_("line {line}: the spaces in {text} are read as marks of thousands"),
    ),
    Rule(
        "4,0;2,0",
        f"(?=[^;\t\n；，]*[0-9][ ,][0-9])(?![^；⟧\n]*，){ANY_NUMBER}",
        _OPENS,
        _CLOSES,
        signs=" ,",
        card=Comma.GROUPS_IF_WHOLE,
    ),
    Rule(
        "1 2;3 400",
        f"{NUMBER} +{NUMBER}",
        r"(?<![\w.])",
        when="thousands",
        refusal=N_(
            "a space parts the cards {text}, but marks thousands elsewhere, so the text has two "
            "readings: write plain integers"
        ),
    ),
)
