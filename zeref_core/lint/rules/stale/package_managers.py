"""The package managers that a page tells an agent to use, against the project's lockfiles."""

import posixpath
import re
from collections.abc import Iterator
from functools import partial

from zeref_core.base.findings import Finding
from zeref_core.base.regex import Regex, Words
from zeref_core.base.text import Document, Span, per_document
from zeref_core.formats import markdown, script_calls, shell_commands
from zeref_core.formats.manifests import data
from zeref_core.formats.shell_commands import Command, Word
from zeref_core.lint.rules.stale import assertions, records
from zeref_core.project import gone_paths, manifests, scripts
from zeref_core.project.snapshot import Snapshot

_NODE = ("npm", "pnpm", "yarn", "bun")
_PYTHON = ("uv", "poetry", "pipenv", "pdm")
_NAMES = Words([*_NODE, *_PYTHON, "NPM", "PNPM", "Yarn", "Bun", "Poetry", "Pipenv", "PDM"])
_GOES_ON = Regex(r"[\w/@-]|\.\w")
_CHOSEN = Regex(
    r"(?i)(?:\b(?:us(?:es?|ing)(?: only)?|(?:managed|install(?:ed)?(?: dependencies| packages)?) (?:with|by|via))"
    r"|(?:package|dependency) manage(?:r|ment)[*_]*(?: is|:| \|)[*_]*) +[*_`]*\Z"
)
_NAME_ENDS = Regex(
    r"(?i)[*_`]*(?: *(?:[.,;(|\n]|\Z)| v?\d| (?:workspaces|only|exclusively|not|as (?:the|its|our) package"
    r"|(?:for|to) (?:all |manage |install |python |js )*(?:package|dependenc|everything)))"
)
_ORDERS = Regex(r"(?i)(?:\A|[:|(—–-]|&&|\b(?:run|use|using|with|then|first|do|install\w* \w+ via))\W*\Z")
_INSTALLS = ("install", "i", "ci", "add", "sync", "lock")
_IDIOMS = ("npm test", "npm start")  # which people write, and which work, whatever installed the packages
_NOT_FOR_THIS_PROJECT = ("-g", "--global", "--location=global", "--prefix", "--no-save", "--script")


def findings(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """One for each manager: its first claim stands for the rest."""
    settled: set[str] = set()
    for word, is_plain_order in sorted(_claims(snapshot, document), key=lambda claim: claim[0].span):
        manager = word.text.lower()
        if manager in settled:
            continue
        witnesses = _witnesses(snapshot, document, _NODE if manager in _NODE else _PYTHON)
        if not witnesses or manager in witnesses:
            settled.add(manager)
            continue
        actual, path = next(iter(witnesses.items()))
        # A page that knows the real manager has its reasons for the other, unless it gives a plain order.
        near = assertions.label(document, word.span.start) + _lines_around(document, word.span)
        if re.search(rf"(?i)\b{actual}\b", near if is_plain_order else document.text):
            continue
        is_plain = assertions.is_asserted(document, word.span) and not _is_the_projects_habit(snapshot, document, word)
        if is_plain or _was_left_behind(snapshot, document, word, posixpath.dirname(path)):
            settled.add(manager)
            message = f"This project uses {actual}, not {manager}, as {path} shows. Mend the page, or remove the line."
            yield Finding(document.locate(word.span), message)


def _is_the_projects_habit(snapshot: Snapshot, document: Document, manager: Word) -> bool:
    """A project whose own scripts say `npm run` has nothing against it, unless it declares its manager."""
    habit = f"{manager.text} run "
    if not document.text.startswith(habit, manager.span.start):
        return False
    paths = manifests.above(snapshot, posixpath.dirname(document.path), ("package.json",))
    if any(manifests.mentioning(snapshot, path, '"packagemanager"') for path in paths):
        return False
    return any(manifests.mentioning(snapshot, path, start + habit) for path in paths for start in ' "')


def _was_left_behind(snapshot: Snapshot, document: Document, manager: Word, folder: str) -> bool:
    """Where the words leave doubt, history settles it: the line stood while that manager's lockfile did."""
    if assertions.is_forbidden(document, manager.span) or records.is_in_a_record(document, manager.span):
        return False
    line = document[document.line_span(manager.span.start)].strip()
    for name, owner in manifests.LOCKFILES.items():
        lockfile = posixpath.join(folder, name)
        is_gone = owner == manager.text.lower() and gone_paths.is_gone(snapshot, lockfile)
        if is_gone and gone_paths.count_while_there(snapshot, lockfile, document.path, line):
            return True
    return False


def _lines_around(document: Document, span: Span) -> str:
    return "".join(assertions.clause(document, span)) + document[document.line_span(span.start)]


def _claims(snapshot: Snapshot, document: Document) -> Iterator[tuple[Word, bool]]:
    """Each manager that is called for, and whether that is a plain order to install with it."""
    for command in markdown.gathered(document, partial(_installs, snapshot)):
        is_in_a_block = markdown.is_hidden(document, command.span.start)
        if is_in_a_block or _ORDERS.search(assertions.clause(document, command.span)[0]):
            yield command.program, all(word.text.startswith("-") for word in command.arguments[1:])
    for word in markdown.gathered(document, partial(_runners, snapshot, posixpath.dirname(document.path))):
        yield word, False
    for word in markdown.gathered(document, _chosen):
        yield word, True


def _installs(snapshot: Snapshot, stretch: Document) -> Iterator[Command]:
    for command in shell_commands.commands(stretch):
        if command.program.text in (*_NODE, *_PYTHON) and _installs_here(snapshot, command):
            yield command


def _runners(snapshot: Snapshot, folder: str, stretch: Document) -> Iterator[Word]:
    """The managers that are asked to run one of the project's scripts."""
    for call in script_calls.calls(stretch):
        if call.command.program.text in _NODE and not call.command.folders:
            if stretch.text.startswith(_IDIOMS, call.command.program.span.start):
                continue
            paths = manifests.above(snapshot, folder, ("package.json",))
            if any(scripts.defined(snapshot, path, call.runner).has(call.name.text) for path in paths):
                yield call.command.program


@per_document
def _chosen(document: Document) -> list[Word]:
    found, text = [], document.text
    for start, end in _NAMES.spans(text):
        stands_alone = not _GOES_ON.match(text, end) and _NAME_ENDS.match(text, end)
        if (
            stands_alone
            and _CHOSEN.search(text[max(0, start - 40) : start])
            and not markdown.is_hidden(document, start)
        ):
            found.append(Word(text[start:end], Span(start, end)))
    return found


def _installs_here(snapshot: Snapshot, command: Command) -> bool:
    words = [word.text for word in command.arguments]
    if not words or any(word in _NOT_FOR_THIS_PROJECT for word in words):
        return False
    if command.folders and not scripts.in_folder(snapshot, command.folders[0], script_calls.Runner.NODE):
        return False
    packages = [word for word in words[1:] if not word.startswith("-")]
    if words[0] in _INSTALLS and command.program.text in _NODE:
        # The project's own packages are installed by its users, with any manager.
        return not any(scripts.in_package(snapshot, re.sub(r"(?<=.)@.*", "", package)) for package in packages)
    return words[0] in _INSTALLS or (words[0] == "run" and command.program.text in ("poetry", "pipenv", "pdm"))


def _witnesses(snapshot: Snapshot, page: Document, family: tuple[str, ...]) -> dict[str, str]:
    """The managers in use above a page and in the folders that it names, each with the file that shows it."""
    found: dict[str, str] = {}
    folder = posixpath.dirname(page.path)
    for path in manifests.above(snapshot, folder, ("package.json",)):
        document = snapshot.get(path)
        if document and (manager := str(data.value(document, "packageManager")).partition("@")[0]) in family:
            found.setdefault(manager, path)
    names = tuple(name for name, manager in manifests.LOCKFILES.items() if manager in family)
    above = manifests.above(snapshot, folder, names)
    for path in (*above, *manifests.named(snapshot, names)):
        if path in above or markdown.holds(page, posixpath.basename(posixpath.dirname(path))):
            found.setdefault(manifests.LOCKFILES[posixpath.basename(path)], path)
    return found
