"""path-stale: which file a mention means, and whether it means one at all."""

import pytest
from rule_support import check, marked
from stale_support import FILES, PAGE, content, done, move, remove, severities, stale, start


def test_a_lone_folder_is_read_from_its_skill_but_not_from_all_skills(tmp_path):
    skill = "---\nname: audit\ndescription: Audit.\n---\nStay out of `bench/`.\n\nRun what is in `tools/`.\n"
    files = [".agents/skills/bench/notes.txt", ".agents/skills/audit/tools/run.sh"]
    project = start(tmp_path, {".agents/skills/audit/SKILL.md": skill}, files)
    for path in files:
        remove(project, path)
    assert [finding.location.line for finding in stale(project)] == [7]


def test_a_path_that_the_page_puts_elsewhere_stays_there(tmp_path):
    text = "Its model is `admin/users.py` in the upstream template.\n\nFollow `admin/users.py`.\n"
    project = start(tmp_path, {"app/AGENTS.md": text})
    remove(project, "app/admin/users.py")
    assert stale(project) == []


def test_a_file_that_is_there_in_another_case_was_not_removed(tmp_path):
    project = start(tmp_path, {PAGE: "Read `docs/guide.md`."}, ["docs/guide.md"])
    remove(project, "docs/guide.md")
    project.write("docs/GUIDE.md", "New.\n")
    assert stale(project) == []


@pytest.mark.parametrize(
    ("page", "text", "found"),
    [
        ("AGENTS.md", "See `lib/search.py`.", ["warning"]),
        ("AGENTS.md", "```\npython lib/search.py\n```", ["warning"]),
        ("AGENTS.md", "<!-- not generated -->\nSee `lib/search.py`.", ["warning"]),
        ("AGENTS.md", "<!-- Keep this\nshort -->\nSee `lib/search.py`", ["warning"]),
        ("AGENTS.md", "`lib/search.py` --> `lib/keep.py`", []),
        ("AGENTS.md", "Rows are in `lib/search.py` now.", ["warning"]),
        ("AGENTS.md", "`lib/search.py` is now part of the core.", []),
        ("AGENTS.md", "Use `lib/search.py` instead of raw queries.", ["warning"]),
        ("AGENTS.md", "Use the index instead of `lib/search.py`.", []),
        ("AGENTS.md", "Keys are in `lib/keep.py`, repo search is in `lib/search.py`.", ["warning"]),
        ("AGENTS.md", "Reports are in `tax_reports/`.", ["warning"]),
        (".claude/skills/tax/SKILL.md", "See `tax_reports/year.py`.", ["warning"]),
        (".claude/skills/tax/SKILL.md", "See `lib/search.py`.", []),
        ("AGENTS.md", "```py\n# lib/search.py\n```", []),
        ("AGENTS.md", "Avatars are in the bucket's `users/`.", []),
        ("AGENTS.md", "Run `go mod vendor`. Read `vendor/log/log.go`.", []),
        ("AGENTS.md", "La búsqueda cambió de módulo.\n\n- `lib/search.py` eliminado.", []),
    ],
)
def test_a_page_that_is_newer_than_the_removal(tmp_path, page, text, found):
    gone = ["lib/search.py", "tax_reports/year.py", "users/a.py", "vendor/log/log.go"]
    project = start(tmp_path, {}, [*gone, "lib/keep.py"])
    project.git("rm", *gone)
    done(project)
    project.write(page, text)
    assert severities(project) == found


@pytest.mark.parametrize("folder", ["", "plugins/shop/"])
def test_the_skills_of_a_plugin_are_read(tmp_path, folder):
    project = start(tmp_path, {f"{folder}skills/find/SKILL.md": "Read `lib/search.py`."})
    remove(project, "lib/search.py")
    assert severities(project) == []
    project.write(f"{folder}.claude-plugin/plugin.json", "{}")
    assert severities(project) == ["warning"]


def test_history_settles_what_another_language_says(tmp_path):
    project = start(tmp_path, {PAGE: "検索は `lib/search.py` にある。\n"})
    remove(project, "lib/search.py")
    project.write(PAGE, project.read(PAGE) + "\n`lib/search.py` は削除した。\n")
    assert [finding.location.line for finding in stale(project)] == [1]


def test_a_skill_may_name_the_settings_of_any_project(tmp_path):
    skill = "---\nname: hooks\ndescription: Hooks.\n---\nHooks go in `.claude/settings.json`.\n"
    project = start(tmp_path, {".claude/skills/hooks/SKILL.md": skill, ".claude/settings.json": "{}"})
    remove(project, ".claude/settings.json")
    assert stale(project) == []


def test_a_package_may_be_named_like_a_file(tmp_path):
    project = start(tmp_path, {PAGE: "Get it with `npm i -g plot.js`.\n\nRun `node plot.js`."}, [*FILES, "plot.js"])
    remove(project, "plot.js")
    assert [finding.location.line for finding in stale(project)] == [3]


@pytest.mark.parametrize(("opening", "found"), [("You work in `server/`.", []), ("You review.", ["warning"])])
def test_a_subagent_counts_from_the_package_that_it_names(tmp_path, opening, found):
    page = {".claude/agents/review.md": f"{opening}\n\nRead `lib/search.py`."}
    project = start(tmp_path, page, [*FILES, "server/lib/search.py"])
    remove(project, "lib/search.py")
    assert severities(project) == found


def test_a_route_of_some_site_is_no_broken_link(tmp_path):
    project = start(tmp_path, {PAGE: "[Roles](/app/guides/roles), [code](/app/guides/roles.py)"})
    assert [marked(finding) for finding in check(project)] == ["/app/guides/roles.py"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("**Do NOT create helpers of your own** such as:\n\n- lib/search.py", []),
        ("Never create `lib/search.py`.", []),
        ("Do not create helpers; we have these:\n\n- lib/search.py", ["warning"]),
        ("Never create a query without reading:\n\n- lib/search.py", ["warning"]),
    ],
)
def test_a_file_that_must_not_be_made_is_rightly_gone(tmp_path, text, found):
    project = start(tmp_path, {PAGE: text})
    remove(project, "lib/search.py")
    assert severities(project) == found


@pytest.mark.parametrize(("path", "found"), [("tools/ship.sh", ["warning"]), ("tools/ship.log", [])])
@pytest.mark.parametrize("ignores", [{".gitignore": "tools/\n"}, {"tools/.gitignore": "ship.*\n"}])
def test_source_code_that_was_added_in_spite_of_gitignore_can_go(tmp_path, ignores, path, found):
    project = start(tmp_path, {PAGE: f"See `{path}`.", **ignores})
    project.write(path, content(path))
    project.git("add", "--force", path)
    done(project)
    remove(project, path)
    assert severities(project) == found


@pytest.mark.parametrize(("other", "found"), [("tools/test.sh", ["warning"]), ("tools/.keep", [])])
def test_a_folder_that_was_ignored_later_counts_while_its_like_are_tracked(tmp_path, other, found):
    project = start(tmp_path, {PAGE: "Run `tools/ship.sh`."}, ["tools/ship.sh", other])
    project.write(".gitignore", "tools/\n")
    done(project)
    remove(project, "tools/ship.sh")
    assert severities(project) == found


def test_a_label_opens_another_tree(tmp_path):
    project = start(tmp_path, {PAGE: "```\napp/\n└── home.py\n\nOther places:\n└── lib/search.py\n```\n"})
    remove(project, "lib/search.py")
    assert severities(project) == ["warning"]


@pytest.mark.parametrize("command", ["./bin/lint --fix lib/search.py", "lib/keep.py lib/search.py"])
def test_a_command_that_starts_with_a_path_is_no_path_with_spaces(tmp_path, command):
    project = start(tmp_path, {PAGE: f"Run `{command}`."})
    move(project, "lib/search.py", "lib/query.py")
    assert list(map(marked, stale(project))) == ["lib/search.py"]


def test_a_path_with_spaces_that_is_there_is_not_read_word_by_word(tmp_path):
    project = start(tmp_path, {PAGE: "See `app/shared lib/search.py`."}, [*FILES, "app/shared lib/search.py"])
    remove(project, "lib/search.py")
    assert stale(project) == []


@pytest.mark.parametrize(
    ("text", "count"), [("Queries go in `lib/search.py`, not in views.", 1), ("Use views, not `lib/search.py`.", 0)]
)
def test_ruling_out_another_place_vouches_for_this_one(tmp_path, text, count):
    project = start(tmp_path, {PAGE: "Be brief."})
    remove(project, "lib/search.py")
    project.write(PAGE, text)
    assert len(stale(project)) == count


def test_an_import_is_not_read_from_the_folder_of_a_later_rule(tmp_path):
    project = start(tmp_path, {PAGE: "Be brief."})
    remove(project, "lib")
    project.write(".cursor/rules/tests.mdc", "Import the helpers from `../lib`.")
    assert stale(project) == []


@pytest.mark.parametrize(("new", "count"), [("spec/shop/events", 0), ("spec/bank/happenings", 1)])
def test_a_comment_in_a_tree_lists_what_its_folder_holds(tmp_path, new, count):
    page = "```\nspec/\n├── shop/   # events/, models/\n```\n"
    project = start(tmp_path, {PAGE: page}, ("spec/events/paid.py", "spec/shop/cart.py"))
    move(project, "spec/events", new)
    assert len(stale(project)) == count


@pytest.mark.parametrize(("drawn", "count"), [("lib/", 0), ("old.py", 1)])
def test_the_first_line_of_a_tree_may_be_the_project(tmp_path, drawn, count):
    project = start(tmp_path, {PAGE: f"```\nshop/\n└── {drawn}\n```\n"}, (*FILES, "shop/old.py"))
    move(project, "shop/old.py", "old.py")
    (project.root / "shop").rmdir()
    assert len(stale(project)) == count


@pytest.mark.parametrize(("skill", "count"), [("slides", 1), ("video", 0)])
def test_a_lone_name_is_not_another_skills_file(tmp_path, skill, count):
    path = f".claude/skills/{skill}/assets/main.py"
    project = start(tmp_path, {".claude/skills/slides/SKILL.md": "Open `main.py`."}, (*FILES, path))
    remove(project, path)
    assert len(stale(project)) == count


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("- `app/`\n    - `home.py`: start\n    - `admin/`: staff\n        - `tools/`: helpers\n", 0),
        ("## **app/admin/**\n\n- `tools/`: helpers\n", 0),
        ("In `/app/admin`:\n\n```\n└── tools/\n```\n", 0),
        ("See `app/admin/`.\n\nOur helpers are in `tools/`.\n", 1),
        ("- `lib/`\n    - `tools/`: helpers\n", 1),
    ],
)
def test_a_path_counts_from_the_folder_above_it(tmp_path, text, count):
    project = start(tmp_path, {PAGE: text}, (*FILES, "tools/old.py", "app/admin/tools/new.py"))
    remove(project, "tools")
    assert len(stale(project)) == count


def test_a_path_under_a_submodules_heading_lies_in_it(tmp_path):
    text = "## engine/audio/\n\n- `mixer/`: sound\n- `lib/search.py`: its caller\n\n## Rest\n\n- `mixer/`\n"
    project = start(tmp_path, {PAGE: text}, (*FILES, "mixer/main.py"))
    project.git("rm", "-r", "mixer", "lib/search.py")
    project.write(".gitmodules", '[submodule "engine"]\n\tpath = engine\n\turl = ../engine\n')
    (project.root / "engine").mkdir()
    project.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},engine")
    done(project)
    assert [finding.location.line for finding in stale(project)] == [4, 8]


@pytest.mark.parametrize(("folder", "count"), [("graph-out", 0), ("plans", 1)])
def test_a_report_that_was_committed_by_mistake_is_still_ignored(tmp_path, folder, count):
    project = start(tmp_path, {PAGE: f"Read `{folder}/REPORT.md`.", ".gitignore": f"{folder}/\n"})
    project.write(f"{folder}/REPORT.md", "# Report\n")
    project.git("add", "-f", folder)
    done(project)
    remove(project, folder)
    assert len(stale(project)) == count


@pytest.mark.parametrize(("command", "count"), [("npm run", 0), ("ls", 1)])
def test_a_script_may_be_named_like_a_folder(tmp_path, command, count):
    project = start(tmp_path, {PAGE: f"Run `{command} app/admin`."})
    remove(project, "app/admin")
    assert len(stale(project)) == count


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("`lib/search.py` no longer needs a token.", 1),
        ("`lib/search.py` no longer exists.", 0),
        ("`lib/search.py` - deleted users are found here", 1),
        ("`lib/search.py` - deleted in March", 0),
        ("| `lib/search.py` | Deleted items view |", 1),
        ("| `lib/search.py` | Deleted |", 0),
        ("入口在lib/search.py中。", 1),
    ],
)
def test_words_after_a_path_may_be_about_something_else(tmp_path, text, count):
    project = start(tmp_path, {PAGE: text})
    remove(project, "lib/search.py")
    assert list(map(marked, stale(project))) == ["lib/search.py"] * count


@pytest.mark.parametrize("path", ["docs/设计/说明.md", "设计/说明.md", "docs/v2说明.md"])
def test_a_path_may_itself_be_chinese(tmp_path, path):
    project = start(tmp_path, {PAGE: f"See {path} first."}, [*FILES, path])
    remove(project, path)
    assert list(map(marked, stale(project))) == [path]
