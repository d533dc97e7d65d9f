"""Where a page names a path that is gone, and yet may need no mending. Such a finding is a hint.

Few signs settle that alone, so each adds its points of doubt. The points follow a logistic regression on
model-labelled findings; docs/stale.md has the method.
"""

import posixpath
from collections.abc import Callable
from typing import NamedTuple

from zeref_core.base import kinds, layout
from zeref_core.base.regex import Regex
from zeref_core.base.text import Document, Span
from zeref_core.formats import frontmatter, markdown, path_mentions, path_wording
from zeref_core.formats.path_mentions import Setting
from zeref_core.formats.path_wording import Wording
from zeref_core.lint.rules.stale import page_sorts, records
from zeref_core.lint.rules.stale.page_sorts import Sort
from zeref_core.project import agent_files, gone_paths, named_paths, stale_paths
from zeref_core.project.snapshot import Snapshot, query
from zeref_core.project.stale_paths import Stale

_COMMANDS = Regex(r"(?i)\s*[`~]+ ?(?:(?:ba|z|fi)?sh|shell|console|powershell)\b")
_SAMPLES = Regex(r"(?i)example|sample|template|boilerplate|scaffold")
_SHIPPED = Regex(r"(?i)(?:.*/)?(?:examples?|samples?|assets|starters?|presets?)(?=/)")
_YEAR = Regex(r"20\d\d")
_OPENING = 600  # characters


class _Case(NamedTuple):
    snapshot: Snapshot
    document: Document
    stale: Stale

    @property
    def span(self) -> Span:
        return self.stale.mention.span


def is_weak(snapshot: Snapshot, document: Document, stale: Stale) -> bool:
    case = _Case(snapshot, document, stale)
    if records.is_in_a_record(document, case.span) or path_wording.is_introduced_as_elsewhere(document, case.span):
        return True
    doubt = _POINTS_OF_A_PAGE[page_sorts.of(document)] + sum(points for sign, points in _POINTS.items() if sign(case))
    return doubt >= _ENOUGH_FOR_A_HINT


def _is_a_link(case: _Case) -> bool:
    return case.stale.mention.setting is Setting.LINK


def _is_the_skills_own(case: _Case) -> bool:
    is_inside = layout.is_under(case.stale.reading.path, posixpath.dirname(case.document.path))
    return is_inside and case.document.kind is kinds.Kind.AGENT_SKILL


def _is_written_in_full(case: _Case) -> bool:
    return case.stale.mention.setting is not Setting.TREE and not _is_a_lone_name(case) and not _is_an_ending(case)


def _is_an_ending(case: _Case) -> bool:
    return case.stale.reading not in named_paths.readings(case.snapshot, case.document.path, case.stale.mention)


def _was_repeated_since(case: _Case) -> bool:
    """Whoever went on writing the path after it went may know that it still means something."""
    snapshot, document, (mention, reading, _) = case
    written = document[mention.span]
    now = document.text.count(written)
    return now > 1 and 0 < gone_paths.count_while_there(snapshot, reading.path, document.path, written) < now


def _is_ruled_out(case: _Case) -> bool:
    return path_wording.is_ruled_out(case.document, case.span)


def _is_on_a_skills_further_page(case: _Case) -> bool:
    return case.document.kind is kinds.Kind.SKILL_PAGE


def _is_in_a_dated_note(case: _Case) -> bool:
    return page_sorts.is_a_note(case.document) and bool(_YEAR.search(case.document.text, 0, _OPENING))


def _has_surely_moved(case: _Case) -> bool:
    return bool(case.stale.fate.move and case.stale.fate.move.is_sure)


def _is_pointed_at(case: _Case) -> bool:
    return path_wording.is_pointed_at(case.document, case.span)


def _is_a_lone_name(case: _Case) -> bool:
    return "/" not in named_paths.joined(*case.stale.mention.drawn_under, case.stale.mention.path)


def _fits_something_present(case: _Case) -> bool:
    ending = named_paths.ending_of(case.stale.mention)
    return bool(ending and named_paths.namesakes_of(case.snapshot, ending))


def _is_a_tasks_folder_of_data(case: _Case) -> bool:
    """Git keeps no empty folder, and a skill's folder of reports or drafts is back with the next one."""
    was_emptied = not case.stale.fate.move and bool(_files_inside(case.stale))
    return was_emptied and _is_data(case.stale) and page_sorts.of(case.document) is Sort.TASK


def _has_doubtful_words(case: _Case) -> bool:
    return path_wording.of(case.document, case.span) is not Wording.PLAIN


def _has_doubtful_words_in_a_note(case: _Case) -> bool:
    return page_sorts.is_a_note(case.document) and _has_doubtful_words(case)


def _is_near_words_of_making(case: _Case) -> bool:
    """Source code is seldom what gets made: "add routes to it" needs it there."""
    may_be_made = _is_data(case.stale) or path_wording.is_to_be_made(case.document, case.span)
    return may_be_made and not _has_surely_moved(case) and path_wording.speaks_of_making(case.document, case.span)


def _is_under_examples(case: _Case) -> bool:
    return path_wording.is_under_examples(case.document, case.span)


def _is_an_example(case: _Case) -> bool:
    return path_wording.is_only_an_example(case.document, case.span)


def _is_in_a_sample(case: _Case) -> bool:
    """In a block that is neither commands nor a tree."""
    blocks = markdown.hidden_at(case.document, case.span.start)
    is_in_a_block = any(not _COMMANDS.match(case.document.text, block.start) for block in blocks)
    return is_in_a_block and case.stale.mention.setting is not Setting.TREE


def _is_on_a_page_of_samples(case: _Case) -> bool:
    return bool(_SAMPLES.search(case.document.path)) and markdown.is_hidden(case.document, case.span.start)


def _is_among_strangers(case: _Case) -> bool:
    return page_sorts.is_mostly_strange(case.snapshot, case.document.path)


def _is_an_output(case: _Case) -> bool:
    return case.stale.reading.path in _outputs(case.snapshot, case.document.path)


def _is_a_coincidence(case: _Case) -> bool:
    """A name that many projects have, on a page that was written for others to copy, or was copied from others."""
    snapshot, document, (_, reading, _) = case
    is_common = not path_mentions.is_distinctive(reading.path)
    shipped = _SHIPPED.match(f"{agent_files.home(document.path)}/")
    if shipped and is_common and not layout.is_under(reading.path, shipped[0]):
        return True
    if page_sorts.of(document) is not Sort.RULE and not stale_paths.may_be_any_project(document, reading):
        return False
    skills = (folder for folder in named_paths.bases(document.path) if snapshot.exists(f"{folder}/SKILL.md"))
    skill = next(skills, document.path)
    is_published = "license" in frontmatter.settings(snapshot.get(f"{skill}/SKILL.md"))
    return (is_published and is_common) or page_sorts.is_about_other_projects(snapshot, skill)


_POINTS_OF_A_PAGE = {Sort.INSTRUCTIONS: 0, Sort.RULE: 1, Sort.OVERVIEW: 1, Sort.TASK: 3, Sort.NOTE: 3, Sort.WORK: 10}
_POINTS: dict[Callable[[_Case], bool], int] = {
    _is_a_link: -6,
    _is_the_skills_own: -3,
    _is_written_in_full: -2,
    _has_surely_moved: -2,
    _is_pointed_at: -1,
    _is_an_ending: 1,
    _is_in_a_dated_note: 1,
    _has_doubtful_words: 1,
    _has_doubtful_words_in_a_note: 2,
    _fits_something_present: 2,
    _is_among_strangers: 2,
    _is_on_a_skills_further_page: 2,
    _was_repeated_since: 2,
    _is_under_examples: 2,
    _is_in_a_sample: 2,
    _is_a_lone_name: 3,
    _is_near_words_of_making: 3,
    _is_on_a_page_of_samples: 5,
    _is_a_tasks_folder_of_data: 6,
    _is_ruled_out: 6,
    _is_an_example: 6,
    _is_an_output: 7,
    _is_a_coincidence: 7,
}
_ENOUGH_FOR_A_HINT = 4


@query
def _outputs(snapshot: Snapshot, page: str) -> set[str]:
    """Removed data that the page has written or tests for, with its neighbours if the whole folder went."""
    document = snapshot.get(page)
    removed = [each for each in stale_paths.found(snapshot, page) if not each.fate.move and _is_data(each)]
    made = {each.reading.path for each in removed if document and _is_to_be_made(document, each)}
    emptied = {folder for folder in map(posixpath.dirname, made) if folder and not snapshot.find(folder)}
    return made | {each.reading.path for each in removed if posixpath.dirname(each.reading.path) in emptied}


def _is_to_be_made(document: Document, stale: Stale) -> bool:
    """A placeholder, as in `runs/{id}/plan.md`, stands for a name that the agent will choose."""
    span = stale.mention.span
    has_placeholder = stale.mention.setting is Setting.GLOB and path_mentions.has_placeholder(document, span)
    return has_placeholder or path_wording.is_to_be_made(document, span)


def _is_data(stale: Stale) -> bool:
    if files := _files_inside(stale):
        return not any(map(kinds.is_source_code, files))
    return bool(posixpath.splitext(stale.reading.path)[1]) and not kinds.is_source_code(stale.reading.path)


def _files_inside(stale: Stale) -> list[str]:
    """Those that went with a folder."""
    return stale.fate.commit.deleted_in(stale.reading.path)
