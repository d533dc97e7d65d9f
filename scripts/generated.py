"""What the scripts that generate a page of docs/ share."""

import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def publish(path: str, text: str) -> None:
    """Write a page, or with --stdout print it, which is how the tests see whether it has drifted."""
    if sys.argv[1:] == ["--stdout"]:
        sys.stdout.buffer.write(text.encode())
    else:
        (ROOT / path).write_bytes(text.encode())
