"""path-stale, where git alone cannot tell where a path went."""

import pytest
from stale_support import FILES, PAGE, content, done, move, remove, severities, stale, start


def test_a_file_that_was_split_is_followed_to_its_folder(tmp_path):
    project = start(tmp_path, {PAGE: "See `lib/search.py`."})
    (project.root / "lib/search.py").unlink()
    project.write("lib/search/__init__.py", "from .rows import find\n")
    project.write("lib/search/rows.py", content("lib/search.py") + "more lines here\n" * 20)
    done(project)
    assert [(found.fix.edits[0].text, found.fix.safe) for found in stale(project)] == [
        ("lib/search/__init__.py", False)
    ]


def test_a_folder_may_end_in_a_tilde(tmp_path):
    project = start(tmp_path, {PAGE: "See `lib/search.py` in `lib/`."})
    move(project, "lib", "lib~")
    project.run("--check", "--fix")
    assert project.read(PAGE) == "See `lib~/search.py` in `lib~/`."
    remove(project, "lib~/search.py")
    assert severities(project) == ["warning"]


def test_a_folder_goes_where_its_source_code_went(tmp_path):
    sidecars = [f"app/admin/{name}.meta" for name in ("users.py", "roles.py", "forms")]
    project = start(tmp_path, {PAGE: "See `app/admin/`."}, [*FILES, *sidecars])
    project.git("rm", *sidecars)
    move(project, "app/admin", "app/admin~")
    assert ["seems to have moved to `app/admin~`" in finding.message for finding in stale(project)] == [True]


def test_one_script_that_was_kept_does_not_move_its_folder(tmp_path):
    project = start(tmp_path, {PAGE: "See `debug/`."}, [*FILES, "debug/run.py", "debug/a.log", "debug/b.log"])
    move(project, "debug/run.py", "lib/run.py", commit=False)
    remove(project, "debug")
    assert ["was removed" in finding.message for finding in stale(project)] == [True]


def test_a_folder_is_not_where_its_last_stray_file_went(tmp_path):
    project = start(tmp_path, {PAGE: "See `app/admin/`."}, (*FILES, "app/admin/stray.py"))
    move(project, "app/admin/users.py", "staff/users.py", commit=False)
    move(project, "app/admin/roles.py", "staff/roles.py")
    move(project, "app/home.py", "site/home.py", commit=False)
    move(project, "app/admin/stray.py", "site/stray.py")
    (project.root / "app/admin").rmdir()
    [finding] = stale(project)
    assert "seems to have moved to `staff`" in finding.message


def test_a_folder_whose_files_were_rewritten_as_they_moved(tmp_path):
    project = start(tmp_path, {PAGE: "See `app/admin/`."})
    move(project, "app/admin/users.py", "staff/users.py", commit=False)
    project.write("staff/roles.py", "ROLES = ()\n")
    remove(project, "app/admin")
    [finding] = stale(project)
    assert "seems to have moved to `staff`" in finding.message


@pytest.mark.parametrize(("text", "fixes"), [(content("lib/search.py"), ["core/search.py"]), ("Another file.\n", [])])
def test_a_file_that_was_copied_and_later_deleted_seems_to_have_moved(tmp_path, text, fixes):
    project = start(tmp_path, {PAGE: "See `lib/search.py`."})
    project.write("core/search.py", text)
    done(project)
    remove(project, "lib/search.py")
    [finding] = stale(project)
    assert ("seems to have moved" in finding.message) == bool(fixes)
    project.run("--check", "--fix")
    assert project.read(PAGE) == "See `lib/search.py`."
    assert [edit.text for edit in (finding.fix.edits if finding.fix else ())] == fixes


@pytest.mark.parametrize("path", ["app/admin", "app/home.py"])
def test_a_tree_that_was_rewritten_in_a_subfolder_seems_to_have_moved(tmp_path, path):
    project = start(tmp_path, {PAGE: f"See `{path}`."})
    remove(project, "app")
    project.write("server/app/admin/staff.py", "STAFF = ()\n")
    project.write("server/app/home.py", "HOME = ()\n")
    assert [(found.fix.edits[0].text, found.fix.safe) for found in stale(project)] == [(f"server/{path}", False)]


def fixed(project):
    project.run("--check", "--fix")
    return project.read(PAGE)


@pytest.mark.parametrize(("comes_back", "end"), [(False, "lib/client.py"), (True, "lib/index.py")])
def test_a_chain_goes_on_past_a_name_that_is_in_use_again(tmp_path, comes_back, end):
    project = start(tmp_path, {PAGE: "See `lib/search.py`."})
    move(project, "lib/search.py", "lib/index.py")
    move(project, "lib/index.py", "lib/client.py")
    if comes_back:
        move(project, "lib/client.py", "lib/index.py")
    else:
        project.write("lib/index.py", "Another file.\n")
        done(project)
    assert fixed(project) == f"See `{end}`."


def test_a_file_may_move_to_a_name_that_was_given_up_before(tmp_path):
    project = start(tmp_path, {PAGE: "See `lib/search.py`."})
    move(project, "lib/keep.py", "lib/kept.py")
    move(project, "lib/search.py", "lib/keep.py")
    assert fixed(project) == "See `lib/keep.py`."


def test_a_folder_whose_name_is_in_use_again_is_only_a_guess(tmp_path):
    project = start(tmp_path, {PAGE: "See `app/admin/`."})
    move(project, "app/admin", "app/staff")
    move(project, "app/staff", "app/team")
    project.write("app/staff/pay.py", "PAY = 1\n")
    done(project)
    assert fixed(project) == "See `app/admin/`."
    assert len(stale(project)) == 1


@pytest.mark.parametrize("path", ["old/__init__.py", "old/"])
def test_one_empty_file_is_not_surely_another(tmp_path, path):
    project = start(tmp_path, {PAGE: f"See `{path}`.", "old/__init__.py": ""})
    move(project, "old", "tests")
    assert fixed(project) == f"See `{path}`."
    assert len(stale(project)) == 1


@pytest.mark.parametrize("form", ["Run `{}`.", "```sh\n{}\n```\n"])
@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        ("api/bin/seed.py", "tools/seed.py", "cd api && python bin/seed.py", "cd api && python ../tools/seed.py"),
        ("api/bin/seed.py", "job/bin/seed.py", "cd api; python bin/seed.py", "cd api; python ../job/bin/seed.py"),
        ("compose.yml", "deploy/compose.yml", "docker compose -f compose.yml", "docker compose -f deploy/compose.yml"),
        ("web/page.tsx", "web/(auth)/page.tsx", "npx eslint web/page.tsx", "npx eslint 'web/(auth)/page.tsx'"),
        ("web/page.tsx", "web/(auth)/page.tsx", 'npx eslint "web/page.tsx"', 'npx eslint "web/(auth)/page.tsx"'),
        ("web/page.tsx", "web/(auth)/page.tsx", "web/page.tsx", "web/(auth)/page.tsx"),
        ("bin/lint.sh", "ci/lint.sh", "$CLAUDE_PROJECT_DIR/bin/lint.sh", "$CLAUDE_PROJECT_DIR/ci/lint.sh"),
    ],
)
def test_a_mended_command_still_runs(tmp_path, form, old, new, before, after):
    project = start(tmp_path, {PAGE: form.format(before)}, [old, "api/main.py"])
    move(project, old, new)
    assert fixed(project) == form.format(after)
