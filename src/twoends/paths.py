"""Following links."""

import os
from pathlib import Path


def real_path(path: Path) -> Path:
    """`Path.resolve`, which before Python 3.13 raises RuntimeError on a loop of links.

    Here the loop is left for whoever opens the path, and gets an OSError to report.
    """
    return Path(os.path.realpath(path))
