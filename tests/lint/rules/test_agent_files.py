"""The rules on files that agents load, held to what their loaders do."""

import pytest
from rule_support import check, fixed, marked, rules
from support import Project

INDEX = ".claude/memory/MEMORY.md"
SKILL = ".claude/skills/triage/SKILL.md"
SHARED_SKILL = ".agents/skills/triage/SKILL.md"
DESCRIBED = "---\ndescription: Sort issues.\n---\n"


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.mark.parametrize(
    "files",
    [
        {SKILL: "Sort the issues.\n"},
        {SKILL: "---\nname: Issue Triage\nallowed-tools: Read, Bash(git:*)\n---\n"},
        {SKILL: "\ufeff" + DESCRIBED},
        {".claude/agents/qa.md": "---\nname: qa\ndescription: Use it when: tests fail. user: go\n---\n"},
        {".claude/agents/README.md": "# Agents\n"},
        {".claude/commands/ship.md": "---\n\nShip it.\n"},
        {".claude/commands/ship.md": "---\nargument-hint: [pr] [priority]\n---\n"},
        {".claude/rules/ts.md": "---\npaths: **/*.ts\n---\n"},
        {".cursor/rules/ts.mdc": "---\ndescription: See rule #2: types\nglobs: *.ts,*.tsx\nalwaysApply:\n---\n"},
        {".cursor/rules/ts.mdc": "---\nglobs:\n---\n\n---\nNote: be brief.\n\nReally.\n---\n"},
        {".roo/rules/edit.md": "<<<<<<< SEARCH\na\n=======\nb\n>>>>>>> REPLACE\n"},
        {"CLAUDE.md": "````md\n\u200b```sh\n\u200b```\n````\n"},
        {"CLAUDE.md": "Logs: `~/.tool/logs/`. Use @scope/package, @scope/lib/main.js, owner/repo and/or ask @maria.\n"},
        {"CLAUDE.md": "@~/.claude/mine.md\n@pytest.mark\n@/lib/a.ts\n```\n@gone.md\n```\nMail a@b.md\n"},
        {"CLAUDE.md": "@mine.md and [a](dist/a.js)\n", ".gitignore": "mine.md\ndist/\n"},
        {"CLAUDE.md": '[a](#set-up) [b](#go)\n\n## Set-up <a name="x"></a>\n\n## Run {#go}\n'},
        {SKILL: DESCRIBED, ".claude/skills/triage/references/a.md": "[Back](references/a.md)\n"},
        {"web/.cursor/rules/a.mdc": "[a](src/a.ts)\n", "web/src/a.ts": ""},
        {"docs/adr/2.md": "[a](./1) [b](1.html)\n", "docs/adr/1.md": "", "docs/adr/template.md": "[a](0005-x.md)\n"},
        {INDEX: "- A fact.\n" * 200 + "\n\n"},
        {INDEX: "- A fact.\n" * 260, "CLAUDE.md": f"@{INDEX}\n"},
        {"AGENTS.md": "word\n" * 8000, ".codex/config.toml": "project_doc_max_bytes = 65_536\n"},
        {"CLAUDE.md": "Strip zero-width spaces, as in `to\u200bken`.\n"},
        {"CLAUDE.md": "It takes `<path>…\u200b`.\n"},
        {"CLAUDE.md": "Seeded users share the test password: `" + "qwer" * 3 + "`\n"},
        {"CLAUDE.md": "word\n" * 8000, ".claude/skills/a/AGENTS.md": "word\n" * 8000},
    ],
    ids=lambda files: ascii(next(iter(files.values()))[:40]),
)
def test_what_loaders_accept_is_quiet(project, files):
    assert check(project, files) == []


@pytest.mark.parametrize(
    ("files", "rule", "severity"),
    [
        ({SHARED_SKILL: "---\ndescription: Use when: asked\n---\n"}, "frontmatter-invalid", "error"),
        ({SKILL: "---\ndescription: Use when: asked\n---\n"}, "frontmatter-invalid", "warning"),
        ({".claude/rules/a.md": "---\npaths:\n  - **/*.ts\n---\n"}, "frontmatter-invalid", "warning"),
        ({".cursor/rules/a.mdc": "---\nglobs: *.ts\n\nBe brief.\n"}, "frontmatter-invalid", "warning"),
        ({SHARED_SKILL: "Sort the issues.\n"}, "frontmatter-schema", "error"),
        ({".claude/agents/qa.md": DESCRIBED}, "frontmatter-schema", "warning"),
        ({".cursor/rules/a.mdc": "---\nglobs:\n---\n\n---\nglobs: *.ts\n---\n"}, "frontmatter-hidden", "warning"),
        ({".claude/skills/triage/skill.md": DESCRIBED}, "skill-unloadable", "warning"),
        ({".claude/skills/triage.md": DESCRIBED}, "skill-unloadable", "warning"),
        ({SHARED_SKILL: "\ufeff" + DESCRIBED}, "skill-unloadable", "warning"),
        ({SKILL: f"---\ndescription: {'a' * 1025}\n---\n"}, "skill-unloadable", "warning"),
        ({".windsurf/rules/a.md": "é\n" * 6001}, "context-cut", "warning"),
        ({INDEX: ("é" * 200 + "\n") * 70}, "context-cut", "warning"),
    ],
)
def test_what_loaders_refuse_is_found(project, files, rule, severity):
    assert [(finding.rule, finding.severity.label) for finding in check(project, files)] == [(rule, severity)]


def test_a_long_index_is_cut_at_line_201(project):
    [finding] = check(project, {INDEX: "- A fact.\n" * 230 + "## Deploys\n" + "- A fact.\n" * 29})
    assert (finding.rule, finding.location.line) == ("context-cut", 201)
    assert "60 lines" in finding.message
    assert "Deploys" in finding.message


def test_codex_counts_from_the_root_down(project):
    line = "x" * 1023 + "\n"
    files = {"AGENTS.md": line * 20, "api/AGENTS.md": line * 20, "api/db/AGENTS.md": line, "web/AGENTS.md": line * 12}
    assert [finding.location[:2] for finding in check(project, files)] == [("api/AGENTS.md", 13)]


def test_a_page_that_the_index_does_not_lead_to(project):
    pages = {"a.md": "[[b]] [[Third]]", "b.md": "", "c.md": "---\nname: Third\n---\n", "lost.md": "[a](a.md)"}
    files = {f".claude/memory/{name}": text for name, text in {**pages, "archive/old.md": ""}.items()}
    [finding] = check(project, {INDEX: "- [A](a.md), not lost\n", **files})
    assert (finding.rule, finding.location.path) == ("page-orphan", ".claude/memory/lost.md")


def test_a_workspace_has_orphans_once_its_index_names_pages(blank):
    assert rules(blank, {"memory/plan.md": "# Plan\n", "memory/lost.md": "# Lost\n"}) == []
    [finding] = check(blank, {"memory/index.md": blank.read("memory/index.md") + "\nSee [the plan](plan.md).\n"})
    assert (finding.rule, finding.location.path) == ("page-orphan", "memory/lost.md")


@pytest.mark.parametrize("path", [SKILL, ".claude/commands/fix.md"])
def test_a_list_for_the_argument_hint_is_quoted(project, path):
    project.write(".github/copilot-instructions.md", "Be brief.\n")
    [finding] = check(project, {path: "---\r\nargument-hint: [issue]  # which\r\n---\r\n"})
    assert (finding.severity.label, "list" in finding.message) == ("warning", True)
    assert fixed(project, finding) == '---\r\nargument-hint: "[issue]"  # which\r\n---\r\n'


@pytest.mark.parametrize(("path", "severity"), [(SKILL, "warning"), (".claude/commands/fix.md", "hint")])
def test_a_list_harms_no_slash_command_without_copilot(project, path, severity):
    [finding] = check(project, {path: "---\nargument-hint: [issue]\n---\n"}, hints=True)
    assert finding.severity.label == severity


def test_a_broken_import(project):
    [finding] = check(project, {"CLAUDE.md": "Read @docs/gone.md, then start.\n"})
    assert (finding.rule, marked(finding)) == ("link-broken", "docs/gone.md")


def test_an_import_starts_at_its_own_folder(project):
    [finding] = check(project, {".claude/CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": "Be brief.\n"})
    assert fixed(project, finding) == "@../AGENTS.md\n"


@pytest.mark.parametrize(
    ("heading", "letters", "found"),
    [("Examples", "gHiJkLmNoPqR", 0), ("Set-up", "gHiJkLmNoPqR", 1), ("Examples", "gRiQkPmHoLqJ", 1)],
)
def test_a_key_that_runs_through_the_alphabet_is_made_up_among_examples(project, heading, letters, found):
    key = "gh" + "p_" + "".join(f"{letter}{number % 10}" for number, letter in enumerate(letters)) + "Zq7Xw2Vt9Kb4"
    assert len(check(project, {"CLAUDE.md": f"## {heading}\n\nTOKEN={key}\n"})) == found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[a](../basic/lifecycle#start)", []),
        ("[a](../basic/lifecycle.md)", ["link-broken"]),
        ("[a](`/`)", []),
        ("[a](#columns)\n\n## Columns [beta]", []),
        ("[a](#rows)\n\n## Columns [beta]", ["link-broken"]),
    ],
)
def test_links_on_a_page_that_was_copied_from_a_site(project, text, expected):
    assert rules(project, {SKILL: DESCRIBED, ".claude/skills/triage/references/spec.md": text}) == expected


@pytest.mark.parametrize(
    ("text", "value", "is_leak"),
    [
        ("Open http://localhost:8080. The password is `{}`.", "ShopTest" + "123!", False),
        ("Open http://localhost:8080. The password is `{}`.", "ShopHeron" + "123!", True),
        ("Open http://localhost:8080. The password is `{}`.", "Greatest" + "123!", True),
        ("Open http://localhost:8080.\n\nQUEUE_PASS={}", "guest", False),
        ("Run on localhost.\n\n## Production\n\nQUEUE_PASS={}", "guest", True),
        ("```js\n// ❌ Hard-coded\nconst password = '{}'\n```", "admin" + "123", False),
        ("```js\n// ❌ Hard-coded\nconst password = '{}'\n```", "ShopHeron" + "123!", True),
        ("The password is `{}`.", "ShopTest" + "123!", True),
        ("Run on localhost.\n\n## Staging\n\nThe password is `{}`.", "ShopTest" + "123!", True),
        ("Run on localhost.\n\nOpen https://shop.larkspur.dev. The password is `{}`.", "ShopTest" + "123!", True),
    ],
)
def test_a_password_that_is_named_for_tests_counts_off_this_machine(project, text, value, is_leak):
    assert rules(project, {"CLAUDE.md": text.format(value)}) == ["leak-credential"] * is_leak


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Shorten it, e.g. `/Users/kim/a/b` to `~/a/b`.", []), ("It is in `/Users/kim/a/b` (`~/a/b`).", ["leak-path"])],
)
def test_an_example_of_shortening_a_home_path(project, text, expected):
    assert rules(project, {"CLAUDE.md": text}) == expected


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_sample_page_runs_on_past_its_inner_fences(project, ending):
    text = "```markdown\n# Title\n\n```sh\nls\n```\n\n[a](other.md)\n```\n\n```sh\nls\n```\n\n[b](gone.md)\n"
    found = check(project, {"CLAUDE.md": text.replace("\n", ending)})
    assert [marked(finding) for finding in found if finding.rule == "link-broken"] == ["gone.md"]


@pytest.mark.parametrize(
    ("path", "is_broken"), [("../site/src/map.ts", False), ("../lib/map.ts", True), ("../guides/map.md", True)]
)
def test_a_link_into_a_sibling_checkout(project, path, is_broken):
    files = {".claude/rules/maps.md": f"See [the map]({path}).\n", "lib/keep.ts": "\n"}
    assert rules(project, files) == ["link-broken"] * is_broken


@pytest.mark.parametrize("mark", ["# pragma: allowlist secret", "<!-- gitleaks:allow -->"])
@pytest.mark.parametrize("line", ["postgres://app:{}@db.larkspur.dev/shop", "DB_PASSWORD={}", 'password: "{}"'])
def test_a_marked_line_may_hold_a_password_but_no_token(project, line, mark):
    password, token = "Vq7m" + "K2pw9x", "ghp_" + "Vq7mK2pw9xLr4Tz8Bn3Hc6Jd1Fs5Gy0Ue2Wa"
    assert rules(project, {"CLAUDE.md": f"{line.format(password)} {mark}\n"}) == []
    assert rules(project, {"CLAUDE.md": f"{line.format(password)}\n\n{mark}\n"}) == ["leak-credential"]
    assert rules(project, {"CLAUDE.md": f"{line.format(token)} {mark}\n"}) == ["leak-credential"]


@pytest.mark.parametrize(
    ("text", "is_found"),
    [
        ("Homoglyphs: `deploy` becomes `d\u0435ploy`.", False),
        ("Beware of `d\u0435ploy`, with a Cyrillic \u0435.", False),
        ("Run `d\u0435ploy` to find homoglyphs.", True),
        ("To deploy, run `d\u0435ploy`.", True),
    ],
)
def test_a_line_may_teach_the_trick_of_lookalike_letters(project, text, is_found):
    assert rules(project, {"CLAUDE.md": text}) == ["lookalike-letters"] * is_found
