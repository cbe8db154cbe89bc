"""A report's lines as HTML. Whatever came from a student stays text."""

import re
from collections.abc import Iterable
from html import escape
from itertools import groupby

from twoends.marking.feedback import RULE

_WRONG_CELL = re.compile(r"(?<= )\[[-\d.·]+\](?= |$)", re.MULTILINE)
_CELL_READ = re.compile(r"(?<=[\d ] )\([-\d.·]+\)(?= |$)", re.MULTILINE)


def feedback_html(lines: Iterable[str]) -> str:
    """Styles are inline, because Jupyter and Moodle drop any others."""
    verdict, *rest = lines
    parts = [f"<p><strong>{escape(verdict)}</strong></p>"]
    for is_quoted, group in groupby(rest, lambda line: line.startswith(" ")):
        if is_quoted:
            parts.append(_preformatted("\n".join(group)))
            continue
        for is_text, block in groupby(group, lambda line: line and not line.startswith(RULE)):
            texts = [escape(line.strip(f"{RULE} ")) for line in block if line]
            if texts:
                parts.append(f"<p>{'<br>'.join(texts)}</p>" if is_text else f"<h3>{texts[0]}</h3>")
    return "\n".join(parts)


def _preformatted(text: str) -> str:
    html = escape(text, quote=False)
    if "i\\j" in text:
        html = _WRONG_CELL.sub(r'<mark style="background:#ffc9c2;color:#000">\g<0></mark>', html)
        html = _CELL_READ.sub(r'<mark style="background:#d3e5fa;color:#000">\g<0></mark>', html)
    style = "font-family:ui-monospace,monospace;white-space:pre;overflow-x:auto;margin:0.6em 0"
    return f'<pre style="{style}" tabindex="0">{html}</pre>'
