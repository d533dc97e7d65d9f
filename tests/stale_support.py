"""Small repositories in which files move and go."""

from rule_support import check
from support import Project

PAGE = "CLAUDE.md"
FILES = ("lib/search.py", "lib/keep.py", "app/admin/users.py", "app/admin/roles.py", "app/home.py")


def content(path):
    return "".join(f"{path} line {number}\n" for number in range(20))


def start(root, pages, files=FILES):
    project = Project(root)
    for path in files:
        project.write(path, content(path))
    for path, text in pages.items():
        project.write(path, text)
    project.commit()
    return project


def move(project, old, new, commit=True):
    (project.root / new).parent.mkdir(parents=True, exist_ok=True)
    (project.root / old).rename(project.root / new)
    return done(project) if commit else None


def remove(project, path):
    project.git("rm", "-r", path)
    return done(project)


def done(project):
    project.commit()
    return project.git("rev-parse", "HEAD")[:7]


def stale(project):
    found = check(project, hints=True)
    assert "rule-crashed" not in [finding.rule for finding in found]
    return [finding for finding in found if finding.rule == "path-stale"]


def severities(project):
    return [finding.severity.label for finding in stale(project)]
