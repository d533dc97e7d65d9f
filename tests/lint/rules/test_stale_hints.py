"""path-stale, where the page may need no mending."""

import pytest
from stale_support import FILES, PAGE, move, remove, severities, start


@pytest.mark.parametrize(
    ("page", "text", "severity"),
    [
        ("archive/spring/CLAUDE.md", "See `lib/search.py`.", "hint"),
        (".serena/memories/work_2026_03_04.md", "See `lib/search.py`.", "hint"),
        (PAGE, "## Friday, 2026-03-06\n\n### Speed\n\nSee `lib/search.py`.", "hint"),
        (PAGE, "- [x] Cache the rows in `lib/search.py`", "hint"),
        (PAGE, "- Added a cache to `lib/search.py`", "hint"),
        (PAGE, "Rows come from the billing repo, which has\ntwo parts:\n\n- `lib/search.py`", "hint"),
        (PAGE, "## Layout (updated 2026-03-06)\n\nSee `lib/search.py`.", "warning"),
        (PAGE, "## Searching (agreed 2026-03-06)\n\nSee `lib/search.py`.", "warning"),
        (".serena/memories/speed.md", "# Speed (2026-03-06)\n\nSee `lib/search.py`.", "hint"),
        (PAGE, "- Successfully moved the cache into `lib/search.py`", "hint"),
        (PAGE, "- Implemented in `lib/search.py`", "warning"),
        (PAGE, "## Releases and changelog\n\nRun `lib/search.py`.", "warning"),
        (PAGE, "## Changelog\n\nA cache for `lib/search.py`.", "hint"),
        (PAGE, "Run `lib/search.py all`.", "warning"),
        (PAGE, "- 2026-03-06: A day of tuning,\n  mostly in `lib/search.py`.", "hint"),
        (PAGE, "- 2026-03-06: A day of tuning.\n- Rows are found by `lib/search.py`.", "warning"),
        (PAGE, "- [ ] Cache the rows in `lib/search.py`", "warning"),
        (PAGE, "Write queries to `lib/search.py`.", "warning"),
    ],
)
def test_a_record_gets_a_hint_wherever_it_lies(tmp_path, page, text, severity):
    project = start(tmp_path, {page: text})
    remove(project, "lib/search.py")
    assert severities(project) == [severity]


@pytest.mark.parametrize(
    "order", ["Save your verdict to `runs/verdict.md`.", "Write a **verdict** (`runs/verdict.md`)."]
)
def test_files_that_a_run_leaves_behind_get_hints(tmp_path, order):
    text = f"Read `runs/plan.md` and `docs/style.md`.\n\n{order}\n"
    project = start(tmp_path, {PAGE: text}, [*FILES, "runs/plan.md", "runs/verdict.md", "docs/style.md"])
    remove(project, "runs")
    remove(project, "docs")
    assert severities(project) == ["hint", "warning", "hint"]


STRANGERS = "Apps are like `apps/docs/`, `apps/shop/main.ts`, `packages/ui/`, `packages/db/` and `tools/lint.js`."


@pytest.mark.parametrize(
    ("page", "more", "severity"),
    [
        (".agents/skills/build/SKILL.md", "", "warning"),
        (".agents/skills/build/SKILL.md", STRANGERS, "hint"),
        (".agents/skills/build/SKILL.md", f"{STRANGERS} Ours is `lib/tax_rates.py`.", "warning"),
        (".agents/skills/build/references/layout.md", STRANGERS, "hint"),
        (".cursor/rules/layout.mdc", STRANGERS, "hint"),
        ("AGENTS.md", STRANGERS, "warning"),
    ],
)
def test_a_common_path_among_other_projects_paths_is_a_coincidence(tmp_path, page, more, severity):
    skill = ".agents/skills/build/SKILL.md"
    pages = {skill: "Build `app/admin/`.\n\n"} if "skills" in page else {page: "Build `app/admin/`.\n\n"}
    project = start(tmp_path, pages | {page: pages.get(page, "") + more}, [*FILES, "lib/tax_rates.py"])
    remove(project, "app/admin")
    assert severities(project) == [severity]


@pytest.mark.parametrize(
    ("path", "severity"), [("docs/specs", "hint"), ("docs/tax-rules", "warning"), ("examples/docs", "warning")]
)
def test_a_page_for_others_to_copy_names_their_folders(tmp_path, path, severity):
    project = start(tmp_path, {"examples/AGENTS.md": f"Read `{path}/`."}, [f"{path}/a.md"])
    remove(project, path)
    assert severities(project) == [severity]


@pytest.mark.parametrize(("file", "severity"), [("plan.yaml", "hint"), ("plan.py", "warning")])
def test_a_folder_of_runs_is_made_anew(tmp_path, file, severity):
    project = start(tmp_path, {PAGE: f"Open `work/runs/{{id}}/{file}`."}, [f"work/runs/7/{file}"])
    remove(project, "work")
    assert severities(project) == [severity]


def test_the_index_repeats_a_decision_and_is_no_surer(bare):
    rows = "| Search | memory/DECISIONS.md | In `lib/search.py` |\n| Rows | memory/MEMORY.md | In `lib/search.py` |\n"
    start(bare.root, {"memory/index.md": f"| Domain | Page | Summary |\n|---|---|---|\n{rows}", "memory/hot.md": ""})
    bare.run("init")
    move(bare, "lib/search.py", "lib/find.py")
    assert severities(bare) == ["hint", "warning"]


@pytest.mark.parametrize(("command", "severity"), [("date >", "hint"), ("touch", "hint"), ("cat", "warning")])
def test_a_command_may_write_the_file(tmp_path, command, severity):
    project = start(tmp_path, {PAGE: f"```sh\n{command} lib/stamp.txt\n```\n"}, [*FILES, "lib/stamp.txt"])
    remove(project, "lib/stamp.txt")
    assert severities(project) == [severity]


@pytest.mark.parametrize(
    ("page", "language", "severity"),
    [
        ("tidy/samples.md", "", "hint"),
        ("tidy/walkthrough.md", "sh", "warning"),
        ("service-template/SKILL.md", "", "hint"),
        ("tidy/SKILL.md", "", "warning"),
    ],
)
def test_a_skills_sample_output_only_borrows_names(tmp_path, page, language, severity):
    pages = {".claude/skills/tidy/SKILL.md": "Tidy.", f".claude/skills/{page}": f"```{language}\nwc lib/search.py\n```"}
    project = start(tmp_path, pages)
    remove(project, "lib/search.py")
    assert severities(project) == [severity]


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        ('Give the reason (e.g., "Cache the rows in lib/search.py").', "hint"),
        ("Run one file (e.g., `pytest lib/search.py`).", "warning"),
        ("Ask for a review. Example:\n\n```text\nReview lib/search.py.\n```", "hint"),
        ("Ask for a review:\n\n```text\nReview lib/search.py.\n```", "warning"),
        ("Count:\n\n```sh\nwc lib/search.py\n```", "warning"),
    ],
)
def test_a_sample_message_only_borrows_a_name(tmp_path, text, severity):
    project = start(tmp_path, {".claude/skills/review/SKILL.md": text})
    remove(project, "lib/search.py")
    assert severities(project) == [severity]


@pytest.mark.parametrize(("path", "severity"), [("tests/unit", "hint"), ("tests/tax_rates", "warning")])
def test_a_skill_with_a_licence_was_written_for_many_projects(tmp_path, path, severity):
    skill = f"---\nname: test\ndescription: Test.\nlicense: MIT\n---\nTests are in `{path}/`.\n"
    project = start(tmp_path, {".claude/skills/test/SKILL.md": skill}, [f"{path}/a.py"])
    remove(project, path)
    assert severities(project) == [severity]


@pytest.mark.parametrize(
    ("page", "opening", "severity"),
    [
        ("memory-bank/tasks.md", "## Caching (March 6, 2026)", "hint"),
        ("memory-bank/tasks.md", "## Caching, 3rd Sept 2025\n\n### Parts", "hint"),
        ("memory-bank/tasks.md", "## Caching - DONE", "hint"),
        ("memory-bank/tasks.md", "## Completed work", "hint"),
        ("memory-bank/tasks.md", "## Caching\n\n> **Superseded** by the index.", "hint"),
        ("memory-bank/tasks.md", "## Caching\n\nArchived orders are cached too.", "warning"),
        ("memory-bank/tasks.md", "## Caching\n\n**Status**: Complete", "hint"),
        ("memory-bank/tasks.md", "## Current layout (March 6, 2026)", "warning"),
        ("memory-bank/tasks.md", "## Caching (March 2026)", "warning"),
        ("memory-bank/tasks.md", "## Definition of done", "warning"),
        ("memory-bank/tasks.md", "## When a task is completed", "warning"),
        ("memory-bank/tasks.md", "## Search: complete guide", "warning"),
        ("memory-bank/tasks.md", "## Parts\n\n- Caching: done", "warning"),
        ("memory-bank/tasks.md", "## Caching (done)\n\n## Layout", "warning"),
        (PAGE, "## Caching (March 6, 2026)\n\n**Status**: Complete", "warning"),
    ],
)
def test_a_section_of_notes_that_is_dated_or_stamped_as_done_is_a_record(tmp_path, page, opening, severity):
    project = start(tmp_path, {page: f"# Notes\n\n{opening}\n\nSee `lib/search.py`.\n"})
    remove(project, "lib/search.py")
    assert severities(project) == [severity]


@pytest.mark.parametrize(("name", "severity"), [("examples.md", "hint"), ("usage.md", "warning")])
def test_a_shell_block_on_a_skills_page_of_examples_is_a_sample(tmp_path, name, severity):
    pages = {".claude/skills/ship/SKILL.md": "Ship.", f".claude/skills/ship/{name}": "```sh\nwc lib/search.py\n```\n"}
    project = start(tmp_path, pages)
    remove(project, "lib/search.py")
    assert severities(project) == [severity]


SUBAGENT = ".claude/agents/audit.md"


@pytest.mark.parametrize(
    ("page", "text", "expected"),
    [
        ("memory-bank/history/plan.md", "See `lib/search.py`.", ["hint"]),
        ("lib/history/CLAUDE.md", "See `lib/search.py`.", ["warning"]),
        (".kilocode/rules/memory-bank/tasks.md", "**Files modified:**\n- `lib/search.py`", ["hint"]),
        ("memory-bank/cache.md", "## Files changed\n\n- `lib/search.py`", ["hint"]),
        ("memory-bank/cache.md", "**Files to modify:**\n- `lib/search.py`", ["warning"]),
        ("memory-bank/tasks-completed/cache.md", "See `lib/search.py`.", ["hint"]),
        ("memory-bank/cache.md", "- ✅ A cache in `lib/search.py`", ["hint"]),
        (PAGE, "- ✅ Query through `lib/search.py`", ["warning"]),
        ("memory-bank/cache.md", "## Work (13/01/2026)\n\nSee `lib/search.py`.", ["hint"]),
        ("memory-bank/cache.md", "2026-03-04: a cache for `lib/search.py`.", ["hint"]),
        (".claude/commands/cache.md", "# Plan\n\n> Stand: ✅ fertig, 2026-03-04\n\nSee `lib/search.py`.", ["hint"]),
        ("memory-bank/cache.md", "# Cache\n\n✅ Verified 2026-03-04\n\nSee `lib/search.py`.", ["warning"]),
        (PAGE, "**2026-03-04**: query through `lib/search.py`.", ["warning"]),
        (PAGE, "- ~~Query through `lib/search.py`~~", []),
        (PAGE, "- ~~Use SQL.~~ Query through `lib/search.py`, ~~slowly~~", ["warning"]),
        (PAGE, "- Updated ./lib/search.py", ["hint"]),
        (PAGE, "| Old module | New |\n|---|---|\n| `lib/search.py` | `lib/keep.py` |", []),
        (PAGE, "| Before | After |\n|---|---|\n| `lib/keep.py` | `lib/search.py` |", ["warning"]),
        (PAGE, "| Before editing | Read |\n|---|---|\n| `lib/search.py` | `lib/keep.py` |", ["warning"]),
        (SUBAGENT, "Report:\n```text\n- lib/search.py: slow\n- some/thing.py: long\n```", ["hint"]),
        (SUBAGENT, "Read:\n```text\n- lib/search.py\n- lib/keep.py\n```", ["warning"]),
    ],
)
def test_the_place_on_a_page_tells_what_is_over_or_made_up(tmp_path, page, text, expected):
    project = start(tmp_path, {page: text})
    remove(project, "lib/search.py")
    assert severities(project) == expected


@pytest.mark.parametrize(
    ("text", "severity"),
    [
        ("Modules have short names (for example,\n`lib/keep.py` or `lib/search.py`).", "hint"),
        ("Follow a module that is there, e.g. `lib/search.py`.", "warning"),
        ("`lib/search.py` is a good example.", "warning"),
    ],
)
def test_an_example_that_was_once_real(tmp_path, text, severity):
    project = start(tmp_path, {PAGE: text})
    remove(project, "lib/search.py")
    assert severities(project) == [severity]


@pytest.mark.parametrize(
    ("page", "plain", "doubtful"),
    [
        (PAGE, "warning", "warning"),
        (".cursor/rules/search.mdc", "warning", "warning"),
        (".serena/memories/project_structure.md", "warning", "warning"),
        (".claude/memory/slow-queries.md", "warning", "hint"),
        (".claude/memory/search-plan.md", "hint", "hint"),
        ("memory-bank/tasks/T12.md", "hint", "hint"),
        (".kilocode/rules/memory-bank/sprint3Summary.md", "hint", "hint"),
        (".github/prompts/plan-fasterSearch.prompt.md", "hint", "hint"),
        (".github/prompts/plan-feature.prompt.md", "warning", "warning"),
    ],
)
def test_the_less_a_page_is_kept_current_the_more_evidence_it_takes(tmp_path, page, plain, doubtful):
    project = start(tmp_path, {page: "- `lib/search.py`: queries\n\nThe slow part was the loop of `lib/search.py`.\n"})
    remove(project, "lib/search.py")
    assert severities(project) == [plain, doubtful]


@pytest.mark.parametrize(
    ("page", "file", "severity"),
    [(SUBAGENT, "cart.md", "hint"), (SUBAGENT, "cart.py", "warning"), (PAGE, "a.md", "warning")],
)
def test_a_tasks_folder_of_data_may_only_be_empty(tmp_path, page, file, severity):
    project = start(tmp_path, {page: "Read each file in `triage/open/`."}, (*FILES, f"triage/open/{file}"))
    remove(project, "triage")
    assert severities(project) == [severity]


@pytest.mark.parametrize(("moves", "severity"), [(False, "hint"), (True, "warning")])
def test_a_move_outweighs_words_of_making(tmp_path, moves, severity):
    project = start(tmp_path, {SUBAGENT: "Add to `lib/rows.csv` and `lib/search.py`."}, [*FILES, "lib/rows.csv"])
    move(project, "lib/rows.csv", "lib/table.csv") if moves else remove(project, "lib/rows.csv")
    remove(project, "lib/search.py")
    assert severities(project) == [severity, "warning"]


@pytest.mark.parametrize(
    ("text", "severity"), [("Views, NOT `lib/search.py`.", "hint"), ("`lib/search.py`, not views.", "warning")]
)
def test_a_file_that_the_page_rules_out_is_not_missed(tmp_path, text, severity):
    project = start(tmp_path, {PAGE: text})
    remove(project, "lib/search.py")
    assert severities(project) == [severity]


def test_a_name_that_the_page_goes_on_using_may_still_mean_something(tmp_path):
    project = start(tmp_path, {PAGE: "Settings: `shop.yaml`.\n"}, [*FILES, "shop.yaml"])
    remove(project, "shop.yaml")
    assert severities(project) == ["warning"]
    project.write(PAGE, "Settings: `shop.yaml`.\n\nPorts: `shop.yaml`.\n")
    assert severities(project) == ["hint", "hint"]
