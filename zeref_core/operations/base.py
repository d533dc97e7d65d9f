"""What an operation is. Flags, prompts, LSP commands, code actions and reference docs all derive from it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, NamedTuple, dataclass_transform

from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document, Span
from zeref_core.changes.change import Change
from zeref_core.project.snapshot import Snapshot


class Param(NamedTuple):
    """Annotates a field of an operation. A field without a default must be answered."""

    help: str
    ask: str = ""  # the question; with a default too, a person is asked and a script is not
    positional: bool = False
    words: bool = False  # a positional that needs no quotes on the command line, where `-` is standard input
    hidden: bool = False  # set by code actions, never by people
    verbatim: bool = False  # a path, id or lookup key. All other text is redacted before `plan` sees it.
    path: bool = False  # verbatim, and on the command line relative to the current folder, not to the root
    number: bool = False  # an editor may give it as a JSON number
    piped: bool = False  # verbatim; on the command line it is standard input, and `data[name]` is standard output


DIGEST = Param("The entry's digest when the action was offered.", hidden=True, verbatim=True)


class Choice(NamedTuple):
    value: str
    label: str = ""


class Question(NamedTuple):
    """A missing parameter. The caller asks, then calls again, so no lock is held while a person thinks."""

    name: str
    prompt: str
    choices: tuple[Choice, ...] = ()  # none: free text
    confirm: bool = False  # yes or no: yes sets the flag, and no ends the operation


class Unanswered(Exception):
    """Raised by `plan` when it needs more answers. `context` is shown first: a preview, or both sides."""

    def __init__(self, *questions: Question, context: str = "") -> None:
        self.questions = questions
        self.context = context


class FollowUp(NamedTuple):
    """What a person may want to do next. An editor shows it as a button, where a shell is told a command."""

    title: str
    operation: str
    arguments: Mapping[str, Any]
    group: str = ""  # those of one group are alternatives, behind one button with this title


class Report(NamedTuple):
    message: str  # plain text for a person; it may have several lines
    data: Mapping[str, Any] = {}  # the same facts for `--json`
    halted: bool = False  # the change is written, but what was asked for did not go ahead
    follow_ups: tuple[FollowUp, ...] = ()
    opens: str = ""  # a file that it wrote for a person to read


class Offer(NamedTuple):
    """A code action: the operation with some answers filled in, anywhere within `span`."""

    title: str
    span: Span
    arguments: Mapping[str, Any]
    lens: str = ""  # a short title, if a person's attention is needed and it is also a lens


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Operation(ABC):
    """A subclass's fields are its parameters, and its docstring is its help.

    It is a plain class, since importing a library of records would cost a short command a tenth of its time.
    """

    # The ways out of a read-only workspace, and operations that write nothing.
    works_read_only: ClassVar[bool] = False
    # Without one, it runs in the git checkout, or else in the folder.
    needs_workspace: ClassVar[bool] = True
    # What a read-only team and the cool-down refuse.
    adds_to_memory: ClassVar[bool] = False
    # On the command line, it begins with the stored results of this command, and adds its own.
    cached_as: ClassVar[str] = ""
    # The kinds of file in which `offers` is asked for code actions.
    offered_in: ClassVar[tuple[Kind, ...]] = ()

    def __init__(self, **answers: Any) -> None:
        vars(self).update(answers)

    @abstractmethod
    def plan(self, change: Change) -> Report:
        """Add the steps to `change`, or raise Refusal or Unanswered. It may run twice, and must be pure."""

    @classmethod
    def prepare(cls, dry_run: bool) -> Report:
        """Slow work outside the project. It runs once, after a plan has succeeded, and never under the lock."""
        return Report("")

    @classmethod
    def offers(cls, snapshot: Snapshot, document: Document) -> Iterable[Offer]:
        return ()

    @classmethod
    def choices(cls, snapshot: Snapshot, name: str, answers: Mapping[str, Any]) -> Iterable[Choice]:
        """What to pick from when the parameter `name` is asked for, where that depends on the workspace."""
        return ()

    @classmethod
    def context(cls, snapshot: Snapshot, answers: Mapping[str, Any]) -> str:
        """What a person should read before giving the required answers that are missing."""
        return ""
