"""A head start for a check that has every page before it.

A parser is up to twice as fast over page after page as in turns with all the others, because its code and its tables
stay in the processor's cache. Each document keeps the results, so the rules find them ready.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from zeref_core.base import kinds
from zeref_core.base.text import Document
from zeref_core.formats import frontmatter, markdown, path_mentions
from zeref_core.lint import lint_config
from zeref_core.lint.rules.base import Rule
from zeref_core.lint.rules.files.frontmatter import frontmatter_invalid
from zeref_core.lint.rules.privacy.leaks import leak_credential
from zeref_core.lint.rules.stale.paths import path_stale
from zeref_core.privacy import redactor
from zeref_core.project import repository
from zeref_core.project.snapshot import Snapshot


def parse_pages(snapshot: Snapshot) -> None:
    with suppress(Exception):  # a rule meets the same error, and reports it
        _parse_for(snapshot, leak_credential, partial(redactor.leaks_in, snapshot))
        _parse_for(snapshot, frontmatter_invalid, frontmatter.parse)
        if repository.head(snapshot):  # without git, no path is looked for
            _parse_for(snapshot, path_stale, markdown.hidden, path_mentions.written)


def _parse_for(snapshot: Snapshot, rule: Rule, *parsers: Callable[[Document], object]) -> None:
    config = lint_config.load(snapshot)
    paths = snapshot.paths(*(kind for kind in kinds.MARKDOWN_KINDS if kind in rule.kinds))
    checked = (path for path in paths if config.silenced(path).isdisjoint((rule.name, lint_config.ALL)))
    pages = list(filter(None, map(snapshot.get, checked)))
    for parse in parsers:
        for page in pages:
            parse(page)
