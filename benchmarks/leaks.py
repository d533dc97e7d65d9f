"""Score the leak detectors on the planted set, and list what they flag in other Markdown.

Usage: python benchmarks/leaks.py [--seed N] [--rounds N] [--show] [FOLDER ...]
"""

import argparse
import time
from collections import Counter
from pathlib import Path

import planted

from zeref_core.privacy.classes import DEFAULTS, RedactClass
from zeref_core.privacy.redactor import Redactor


def default_redactor() -> Redactor:
    return Redactor(tuple(RedactClass(name) for name in DEFAULTS))


def is_right(redactor: Redactor, marked: str) -> bool:
    """A planted item counts only if one leak covers all of it. An innocent text must have none."""
    text = marked.replace("⟦", "").replace("⟧", "")
    leaks = redactor.find(text)
    if "⟦" not in marked:
        return not leaks
    return any(start <= marked.index("⟦") and marked.index("⟧") - 1 <= end for (start, end), *_ in leaks)


def score(seed: int, rounds: int, show: bool) -> None:
    redactor = default_redactor()
    for group, texts in planted.cases(seed, rounds).items():
        wrong = [text for text in texts if not is_right(redactor, text)]
        print(f"{group:<26}{len(texts) - len(wrong):>6} of {len(texts):>5} right  {1 - len(wrong) / len(texts):.2%}")
        for text in wrong if show else ():
            print(f"    {text[:200]!r}")


def survey(folders: list[Path], show: bool) -> None:
    files = [path for folder in folders for path in folder.rglob("*.md") if path.is_file()]
    texts = {path.read_text(encoding="utf-8", errors="replace") for path in files}
    redactor, start = default_redactor(), time.process_time()
    found = [(leak, text) for text in texts for leak in redactor.find(text)]
    seconds, megabytes = time.process_time() - start, sum(map(len, texts)) / 1e6
    print(f"\n{len(texts)} distinct files, {megabytes:.1f} MB, {megabytes / seconds:.0f} MB/s")
    distinct = sorted({(leak.label, text[slice(*leak.span)]) for leak, text in found})
    for label, count in Counter(label for label, _ in distinct).most_common():
        print(f"{count:>6}  {label}")
    for label, text in distinct if show else ():
        print(f"    {label}: {text[:100]!r}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folders", nargs="*", type=Path, help="Folders of Markdown that was not written for this test.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=20, help="How often each kind is planted.")
    parser.add_argument("--show", action="store_true", help="Print each wrong answer, and each leak in the folders.")
    options = parser.parse_args()
    score(options.seed, options.rounds, options.show)
    if options.folders:
        survey(options.folders, options.show)


if __name__ == "__main__":
    main()
