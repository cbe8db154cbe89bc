"""Writing what -o names."""

import os
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from twoends.errors import cannot_write


def write_files(contents: Mapping[Path, str | bytes | Iterable[bytes]]) -> None:
    """Write every file beside its target, then rename them: a failure leaves the old ones whole."""
    ready: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            data = content.encode() if isinstance(content, str) else content
            chunks = [data] if isinstance(data, bytes) else data
            if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
                path.write_bytes(b"".join(chunks))
                continue
            ready[path] = path.resolve().with_name(f".twoends-{os.urandom(8).hex()}")
            with ready[path].open("xb") as temporary:
                temporary.writelines(chunks)
            if path.exists():
                shutil.copymode(path, ready[path])
        for path in list(ready):
            ready[path].replace(path.resolve())
    except BrokenPipeError:
        raise
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        for leftover in ready.values():
            if os.path.lexists(leftover):
                leftover.unlink()
