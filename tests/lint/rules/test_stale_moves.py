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
