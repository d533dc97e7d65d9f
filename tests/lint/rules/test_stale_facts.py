import json

import pytest
from rule_support import check, marked
from stale_support import remove, start
from support import Project

FILES = {
    "package.json": json.dumps(
        {
            "name": "shop",
            "engines": {"node": ">=22"},
            "scripts": {"build": "true", "test": "true"},
            "dependencies": {"react": "^19.1.0", "next": "16.0.1", "tailwindcss": "~4.1", "vitest": "^3"},
        }
    ),
    "pnpm-lock.yaml": "",
    "pyproject.toml": '[project]\nrequires-python = ">=3.12"\ndependencies = ["pydantic[email]>=2,<3"]\n',
    "uv.lock": "",
    "go.mod": "module shop\n\ngo 1.24.1\n",
    "Cargo.toml": '[package]\nrust-version = "1.85"\n[dependencies]\naxum = "0.8"\n',
}


def stale(root, text, files=FILES, path="CLAUDE.md"):
    return [marked(found) for found in check(Project(root), {**files, path: text}) if found.rule == "fact-stale"]


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Install with `npm install`.", "npm"),
        ("Use Yarn, and nothing else.", "Yarn"),
        ("- **Package manager**: Poetry", "Poetry"),
        ("```sh\nnpm run build\nnpm ci\n```", "npm"),
        ("Python 3.9", "Python 3.9"),
        ("Needs Python 3.9+.", "Python 3.9"),
        ("Needs Python 3.9 (or newer).", "Python 3.9"),
        ("| Node.js | 18 |", "Node.js | 18"),
        ("Built on Go 1.21.", "Go 1.21"),
        ("Rust >= 1.70", "Rust >= 1.70"),
        ("Stack: React 18, TypeScript", "React 18"),
        ("Next.js 14 (App Router)", "Next.js 14"),
        ("Tailwind CSS v3", "Tailwind CSS v3"),
        ("Models use Pydantic v1.", "Pydantic v1"),
        ("axum 0.7", "axum 0.7"),
        ("Write tests with Jest.", "Jest"),
        ("Stack: React 18 / Vitest 3", "React 18"),
        ("- **Tools**: strict mode, Jest, Docker", "Jest"),
        ("```sh\npnpm test  # Unit tests (Jest)\n```", "Jest"),
        ("```sh\npnpm exec jest --watch\n```", "jest"),
        ("**Stack**: Go 1.21 (server)", "Go 1.21"),
    ],
)
def test_a_claim_that_the_project_contradicts(tmp_path, text, claim):
    assert stale(tmp_path, text) == [claim]


@pytest.mark.parametrize(
    "text",
    [
        "```py\nrows: list[int] | None  # Python 3.10+ unions\n```",
        "Run `uv run pydantic 1>&2`.",
        "Prefer `slices.Sort` (Go 1.21+).",
        "It is available in every browser, and in Node.js 20+.",
        "Never use yarn. Don't run `npm install`.",
        "Use pnpm instead of `npm install`.",
        "Run `npm install -g pnpm`, or `npx cowsay`. Users run `npm install shop`.",
        "It is published on npm. Use npm packages sparingly.",
        "We moved from React 17. Node 18 is no longer supported.",
        "2024-03-01: set up with Python 3.9.",
        "React 18+, Node 24, Python 3.13, Go 1.24, Rust 2021, Python 3, React 19.0",
        "Next 3 steps: go 1.5 times faster, and add React 12 tests.",
        "Coverage comes from vitest v8.",
        "Built with React 18.x (or newer).",
        "React 18, or later. Next.js 14 onwards. Pydantic 1 (minimum).",
        "React 19, with the React 16 folder layout.",
        "- **FastAPI:** a framework for Python 3.7+",
        "- **Backend**: Django Python 3.2",
        "Run `npm test`, or `npx jest`.",
        "```yaml\nrunner: Jest\n```",
        "Vitest has the API of Jest.",
        "Use Jest, Mocha, or Ava.",
        "| Web | Vitest + React | 3.x / 19.x |",
        "| Form | Example |\n|---|---|\n| One after another | `cd . && npm ci` |",
    ],
)
def test_what_is_true_or_no_claim(tmp_path, text):
    assert stale(tmp_path, text) == []


def test_a_pin_contradicts_a_version_but_not_a_minimum(tmp_path):
    assert stale(tmp_path, "Node 18+ works.\n\nWe run Node 20.", {".nvmrc": "v22.1.0\n"}) == ["Node 20"]


def test_a_folder_that_the_page_names_may_have_its_own_manager(tmp_path):
    assert (
        stale(tmp_path, "`cd site && npm ci`", {**FILES, "site/package.json": "{}", "site/package-lock.json": ""}) == []
    )


def test_another_package_does_not_deny_a_version(tmp_path):
    files = {"old/package.json": "{}", "new/package.json": FILES["package.json"]}
    assert stale(tmp_path, "React 16", files, "old/CLAUDE.md") == []


def test_the_package_manager_field_is_a_witness(tmp_path):
    assert stale(tmp_path, "Run `pnpm i`.", {"package.json": '{"packageManager": "yarn@4.1.0"}'}) == ["pnpm"]


def test_a_tool_with_a_settings_file_is_in_use(tmp_path):
    assert stale(tmp_path, "Write tests with Jest.", {**FILES, "old/jest.config.js": ""}) == []


def test_a_decision_record_is_history(tmp_path):
    assert stale(tmp_path, "Use npm. Python 3.9", path="docs/adr/0001-tools.md") == []


@pytest.mark.parametrize(("text", "claims"), [("Run `npm run build`.", []), ("Run `npm install`.", ["npm"])])
def test_npm_may_run_scripts_where_the_scripts_themselves_use_it(tmp_path, text, claims):
    scripts = {"build": "true", "ship": "npm run build"}
    assert stale(tmp_path, text, {"package.json": json.dumps({"scripts": scripts}), "pnpm-lock.yaml": ""}) == claims


@pytest.mark.parametrize(("text", "claims"), [("Icons: Phosphor React 2.1", []), ("Plain React 17", ["React 17"])])
def test_a_longer_name_is_another_package(tmp_path, text, claims):
    package = json.dumps({"dependencies": {"react": "^19", "phosphor-react": "^2.1"}})
    assert stale(tmp_path, text, {"package.json": package}) == claims


@pytest.mark.parametrize(("place", "claims"), [("the showcase repo", []), ("this repo", ["npm"])])
def test_a_list_about_another_repository_claims_nothing(tmp_path, place, claims):
    assert stale(tmp_path, f"Work in {place} goes\nin two steps:\n\n- Run `npm ci`.\n- Push.\n") == claims


def test_an_archived_page_is_history(tmp_path):
    assert stale(tmp_path, "Use npm. Python 3.9", path="archive/first-try/CLAUDE.md") == []


def test_a_kind_of_uuid_is_no_version_of_the_package(tmp_path):
    assert stale(tmp_path, "Keys are UUID v7.", {"package.json": '{"dependencies": {"uuid": "^11"}}'}) == []


def test_a_declared_manager_outweighs_the_habit_of_the_scripts(tmp_path):
    package = {"packageManager": "pnpm@9.0.0", "scripts": {"build": "true", "ship": "npm run build"}}
    assert stale(tmp_path, "Run `npm run build`.", {"package.json": json.dumps(package)}) == ["npm"]


@pytest.mark.parametrize(
    ("before", "after", "claims"),
    [
        ("Run `npm run build`.", "Run `npm run build`.", ["npm"]),
        ("If it looks odd, try `npm run build`.", "If it looks odd, try `npm run build`.", ["npm"]),
        ("Never call `npm run build`.", "Never call `npm run build`.", []),
        ("Be brief.", "Run `npm run build`.", []),
    ],
)
def test_a_line_that_outlived_its_managers_lockfile_is_stale(tmp_path, before, after, claims):
    package = json.dumps({"scripts": {"build": "true", "ship": "npm run build"}})
    project = start(tmp_path, {"CLAUDE.md": before, "package.json": package}, ["package-lock.json"])
    remove(project, "package-lock.json")
    assert stale(tmp_path, after, {"pnpm-lock.yaml": ""}) == claims


@pytest.mark.parametrize(
    ("text", "claims"), [("- vitest **45 文件**", []), ("- Queue: Redis 7", []), ("- Tests: Vitest 4", ["Vitest 4"])]
)
def test_a_count_or_a_server_is_not_held_against_a_package(tmp_path, text, claims):
    assert stale(tmp_path, text, {**FILES, "requirements.txt": "redis>=5,<6\n"}) == claims


@pytest.mark.parametrize(("page", "claims"), [("techContext.md", ["React 18"]), ("completed-work.md", [])])
def test_a_note_on_one_piece_of_work_claims_nothing(tmp_path, page, claims):
    assert stale(tmp_path, "Stack: React 18", path=f"memory-bank/{page}") == claims
