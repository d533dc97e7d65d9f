"""A long page is read in stretches, which must give what one reading of the whole gives."""

import random
from datetime import date

import pytest
from support import Project

from zeref_core.base import text as text_module
from zeref_core.base.kinds import Kind
from zeref_core.base.text import Document, Span
from zeref_core.formats import ignore_comments, links, markdown, merge_markers, path_mentions, script_calls, sentences
from zeref_core.formats.pages import entries
from zeref_core.lint import checker
from zeref_core.memory import decisions
from zeref_core.project.snapshot import Snapshot
from zeref_core.storage.disk import Disk
from zeref_core.workspace import Workspace

LINES = [
    *("", "", "", "---", "```", "```sh", "~~~", "<!--", "-->", "a <!-- b", "# Log", "## Notes", "#### Detail"),
    *("### 2026-01-02 — Cache", "## 2026-01-03 — Queue", "**Decided**: Use it.", "**Decision:** Other", "key: value"),
    *("cd app", "npm run build", "Run `make test` first.", "Some words", "**Why**: Speed."),
    *("````", "===", "See [a](src/a.md#b) and lib/b.py", "[c]: docs/c.md", "@docs/d.md", "src/", "└── e.py", "PNPM"),
    *("<!-- zeref-ignore: link-broken -->", "<<<<<<< ours", ">>>>>>> theirs"),
    *("## Old ways", "Status: rejected", "Avoid these:", "    # indented", "- Always use pnpm.", "- Always use yarn."),
    *("- An item <!-- open", "- ```", "* `uv sync`", "| a | b |", "|---|---|", 'id="top"'),
]


def pages():
    chance = random.Random(1)
    return ["\n".join(chance.choices(LINES, k=60)) for _ in range(400)]


def test_the_entries_are_the_same(monkeypatch):
    def read():
        parsed = (entries.parse_as(Document("", page), Kind.DECISIONS) for page in pages())
        return [[(entry.start, entry.text, entry.shape.values) for entry in page] for page in parsed]

    whole = read()
    monkeypatch.setattr(entries, "_STRETCH", 20)
    assert read() == whole
    assert sum(map(len, whole)) > 400


def test_an_entry_is_found_by_its_number_and_by_its_place(monkeypatch):
    monkeypatch.setattr(entries, "_STRETCH", 20)
    for text in pages()[:100]:
        page = entries.Page(Document("", text), Kind.DECISIONS)
        listed = list(page)
        assert [page[number] for number in range(len(page))] == listed
        assert list(page.having(why)) == [(entry, entry.value("why")) for entry in listed if entry.value("why")]
        assert [listed[number] for number in decisions.oldest_first(page)] == sorted(listed, key=decisions.age)
        for at in range(-1, len(text), 5):
            assert page.number_at(at) == sum(entry.start <= at for entry in listed) - 1


def why(entry, kind):
    return entry.value("why")


def asserted(page):
    found, above = [], sentences.Above()
    for start, chapter in markdown.chapters(page):
        said, above = sentences.asserted(chapter, above)
        found += [each._replace(span=each.span.shifted(start)) for each in said]
    return found


READERS = {
    "sentences": asserted,
    "hidden": lambda page: [markdown.hidden(page), [markdown.hidden_at(page, at) for at in range(len(page.text) + 1)]],
    "unclosed": markdown.unclosed,
    "headings": lambda page: [sentences.headings_above(page, at) for at in range(0, len(page.text) + 1, 7)],
    "anchors": links.anchors,
    "links": lambda page: [*links.places(page, links.written(page)), *links.imports(page)],
    "paths": lambda page: [path_mentions.written(page), path_mentions.named(page, {"a.md", "b.py", "d.md", "e.py"})],
    "calls": script_calls.calls,
    "ignores": ignore_comments.parse,
    "merges": merge_markers.unfinished,
    "words": lambda page: markdown.holds(page, "Pnpm"),
}


@pytest.mark.parametrize("read", READERS.values(), ids=READERS)
def test_what_is_read_is_the_same(monkeypatch, read):
    whole = [read(Document("page.md", page)) for page in pages()]
    monkeypatch.setattr(markdown, "_LONG_PAGE", 20)
    monkeypatch.setattr(markdown, "_STRETCH", 20)
    assert [read(Document("page.md", page)) for page in pages()] == whole
    assert len(set(map(repr, whole))) > 1
    assert sum(len(markdown.stretches(Document("", page))) for page in pages()) > 600


def test_what_is_hidden_at_a_place():
    for page in (Document("", text) for text in ["<!--a--><!--b-->", *pages()[:40]]):
        for at in range(len(page.text) + 1):
            assert markdown.hidden_at(page, at) == [span for span in markdown.hidden(page) if span.covers(at)]


def test_typing_in_a_long_page_keeps_the_other_stretches():
    text = "Some words.\n\n```sh\nmake\n\nmake test\n```\n\n" * 2000
    before = {stretch for _, stretch in markdown.stretches(Document("long.md", text))}
    after = {stretch for _, stretch in markdown.stretches(Document("long.md", text.replace("Some", "Much", 1)))}
    assert len(before) > 5
    assert len(after - before) == 1


def test_while_typing_the_findings_are_those_of_one_reading(tmp_path, monkeypatch):
    project = Project(tmp_path)
    project.write("src/a.md", "# A\n")
    project.write("lib/b.py", "")
    project.write("package.json", '{"scripts": {"test": "x"}}')
    project.commit()
    (project.root / "lib/b.py").unlink()
    chance, workspace, rules = random.Random(2), Workspace(project.root), set()
    lines = "\n".join(pages()[:3]).split("\n")
    for _ in range(40):
        at = chance.randrange(len(lines))
        lines[at : at + chance.randrange(3)] = chance.choices(LINES, k=chance.randrange(3))
        text = "\n".join(lines)
        whole = checker.check(Snapshot(Disk(project.root), date.today(), {"CLAUDE.md": text.encode()}))
        with monkeypatch.context() as patch:
            patch.setattr(markdown, "_LONG_PAGE", 20)
            patch.setattr(markdown, "_STRETCH", 20)
            workspace.set_buffer("CLAUDE.md", text)
            assert workspace.check() == whole
        rules.update(finding.rule for finding in whole.get("CLAUDE.md", ()))
    assert rules >= {"link-broken", "path-stale", "command-stale", "contradiction"}


def test_locations_and_offsets_agree_with_the_lines(monkeypatch):
    monkeypatch.setattr(text_module, "_STEP", 4)
    for text in ("", "\n", "abc\n", "a\n\nbc\n\n\n\n\n\na long line\nz", *pages()[:5]):
        document, lines = Document("", text, first_line=3), text.split("\n")
        places = [(number, column, line) for number, line in enumerate(lines, 3) for column in range(1, len(line) + 2)]
        for offset, (number, column, line) in enumerate(places):
            assert document.locate(Span(offset, offset))[1:] == (number, column, number, column, line, line)
            assert document.offset(number, column) == offset
        assert document.offset(len(lines) + 3, 1) == len(text)
