"""The Markdown of our papers, as the tokens that HTML and PDF are both made from.

It has `$…$` and the fence `math` for formulas, and the fence `figure`, whose JSON is drawn.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

_ROW = r"(?:-?\d+|…)(?: (?:-?\d+|…))*"
_TYPOGRAPHY = {
    r"(?<![\w-])-(?=\d)": "−",
    r"(?<=\w)'(?=\w)": "’",
    r"(?<=\d)(?<!\d{12})–": "\N{WORD JOINER}–\N{WORD JOINER}",
    r"\d{30}(?=\d)": "\\g<0>\N{ZERO WIDTH SPACE}",
    " □$": "\N{NO-BREAK SPACE}□",
}
_FRENCH_TYPOGRAPHY = {
    r"\s(?=[;!?%])": "\N{NARROW NO-BREAK SPACE}",
    r"\s(?=[:»])|(?<=«)\s": "\N{NO-BREAK SPACE}",
}


def parser(language: str) -> MarkdownIt:
    rules = _TYPOGRAPHY | (_FRENCH_TYPOGRAPHY if language == "fr" else {})

    def typeset(state: StateCore) -> None:
        for token in (child for block in state.tokens for child in block.children or ()):
            if token.type == "code_inline" and re.fullmatch(_ROW, token.content):
                token.type, token.content = "row", token.content.replace("-", "−")
            for pattern, replacement in rules.items() if token.type == "text" else ():
                token.content = re.sub(pattern, replacement, token.content)

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.inline.ruler.before("escape", "math", _formula)
    # An escaped character is not yet text then, so what a user wrote stays as it is.
    markdown.core.ruler.before("text_join", "typeset", typeset)
    return markdown


def _formula(state: StateInline, silent: bool) -> bool:
    stop = state.src.find("$", state.pos + 1) if state.src[state.pos] == "$" else -1
    if stop < 0:
        return False
    if not silent:
        state.push("math", "", 0).content = state.src[state.pos + 1 : stop]
    state.pos = stop + 1
    return True
