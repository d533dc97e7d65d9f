"""Small inputs of kinds that have broken other tools, through the installed command and the server."""

import json
import random
import string

import pytest
from lsp_support import editor
from rule_support import LOG, SKILL, check, marked, rules, skill
from support import fake_token

from zeref_core.base.text import Document
from zeref_core.formats import frontmatter

HOT = "memory/hot.md"


def noise(length, alphabet=string.ascii_letters + string.digits):
    return "".join(random.Random(length).choices(alphabet, k=length))


def only(project, files):
    [finding] = check(project, files)
    return finding


def mended(project, path):
    project.run("--check", "--fix", "--fail-on", "warning")
    return project.read(path)


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["clean", "bom-crlf"])
def test_a_second_colon_is_marked_and_its_value_quoted(bare, saved):
    finding = only(bare, {SKILL: saved(skill(description="Tip: keep it short"))})
    assert (finding.severity.label, *finding.location[1:3], marked(finding)) == ("error", 3, 17, ":")
    assert mended(bare, SKILL) == saved(skill(description='"Tip: keep it short"'))


def test_text_after_a_quoted_list_item_is_one_error(bare):
    finding = only(bare, {SKILL: skill('triggers:\n  - "start over" (rarely)\n')})
    assert (finding.rule, finding.location.line) == ("frontmatter-invalid", 5)
    assert frontmatter.settings(Document(SKILL, mended(bare, SKILL)))["triggers"] == ['"start over" (rarely)']


def test_a_value_cut_at_a_hash_is_a_warning(bare):
    assert only(bare, {SKILL: skill(description="Mends bug #7 for good")}).severity.label == "warning"
    assert mended(bare, SKILL) == skill(description='"Mends bug #7 for good"')


def test_only_a_line_of_its_own_is_a_fence(bare):
    assert check(bare, {SKILL: skill(description="Cuts text at --- signs", body="Above\n\n---\n\nBelow: x: y\n")}) == []


def test_a_repeated_mode_is_an_error_and_stops_writes(bare):
    finding = only(bare, {"PRIVACY.md": "---\nmode: local-only\n\nmode: exact\n---\n"})
    assert (finding.severity.label, finding.location.line, finding.fix) == ("error", 4, None)
    assert "read-only" in bare.json("log", "wiki-read", "--summary", "x", code=1)["message"]
    assert bare.read(LOG) == ""


def test_the_old_key_for_a_skills_name_is_renamed(bare):
    assert only(bare, {SKILL: skill().replace("name:", "skill:")}).severity.label == "error"
    assert mended(bare, SKILL) == skill()


def test_a_policy_under_a_comment_still_applies(bare):
    policy = "<!-- ours -->\n---\nclasses:\n  client_data:\n    enabled: true\n    terms: [Bluefin]\n---\n"
    found = check(bare, {"REDACT.md": policy, HOT: "Call Bluefin.\n"})
    assert [(f.rule, f.severity.label) for f in found] == [
        ("frontmatter-hidden", "warning"),
        ("leak-personal", "error"),
    ]


def test_each_malformed_log_line_is_one_finding_and_broken_ones_are_archived(bare):
    payloads = [{"domain": "d", "lead": "x", "qa": "y", "support": support} for support in (None, "qwertyu")]
    routes = "".join(json.dumps({"ts": "2026-03-02", "event": "skill-route", "payload": p}) + "\n" for p in payloads)
    found = check(bare, {LOG: '[2]\n{"event":\n' + routes})
    assert [(finding.rule, finding.location.line) for finding in found] == [("event-invalid", n) for n in (1, 2, 3, 4)]
    bare.run("--check", "--fix", code=1)
    assert (bare.read(LOG), bare.read("memory/archive/broken-events.txt")) == (routes, '[2]\n{"event":\n')


def test_a_write_from_deep_inside_lands_on_its_own_line_in_the_roots_log(bare):
    bare.write(LOG, '{"ts": "2026-03-02T09:00:00Z", "event": "session-start"}')
    bare.write("src/deep/main.py", "")
    bare.run("log", "wiki-read", "--summary", "Read the index", cwd=bare.root / "src/deep")
    assert [event["event"] for event in bare.events()] == ["session-start", "wiki-read"]
    assert [path.name for path in (bare.root / "src").rglob("*")] == ["deep", "main.py"]


def test_plain_words_digests_and_references_to_secrets_are_left_alone(bare):
    text = (
        "Try Redis Sentinel. Finish the secret rotation plan. tokens_output_max is 8000.\n"
        f"commit {noise(40, '0123456789abcdef')} and sha256:{noise(64, '0123456789abcdef')}\n"
        'api_key: "env:SHOP:REDACTED"\npassword: ${DB_PASSWORD}\n'
    )
    assert check(bare, {HOT: text}) == []
    assert bare.run("redact", input=text).stdout == text


KEYS = {
    "github": fake_token(),
    "aws": "AK" + "IA" + noise(16, string.ascii_uppercase + "234567"),
    "anthropic": "sk-" + "ant-api03-" + noise(93) + "AA",
    "openai": "sk-" + "proj-" + noise(74) + "T3Blbk" + "FJ" + noise(73),
}


@pytest.mark.parametrize("provider", KEYS)
def test_a_key_is_found_before_punctuation(bare, provider):
    text = "It is {0}.\n\n(use {0})\n\n**{0}**\n".format(KEYS[provider])
    assert [(f.rule, marked(f)) for f in check(bare, {HOT: text})] == [("leak-credential", KEYS[provider])] * 3


def test_a_password_in_a_database_url_is_a_credential(bare):
    assert rules(bare, {HOT: f"mysql://shop:{noise(12)}@db.example.com/orders\n"}) == ["leak-credential"]


def test_a_key_after_an_escaped_newline_leaves_valid_json(bare):
    event = {"ts": "2026-03-02", "event": "wiki-write", "payload": {"summary": f"first\n{fake_token()}"}}
    assert rules(bare, {LOG: json.dumps(event) + "\n"}) == ["leak-credential"]
    assert json.loads(mended(bare, LOG))["payload"] == {"summary": "first\n<REDACTED:credential>"}


def test_redaction_leaves_other_scripts_alone(bare):
    bare.write(HOT, "спасибо, m³, orders@larkspur-books.co\n")
    assert mended(bare, HOT) == "спасибо, m³, [PII:email]\n"


def test_the_same_id_from_two_branches_is_renumbered(bare):
    entry = "### C5 — 2026-03-04 — {}\n**Status**: resolved\n**Side A**: a\n**Side B**: b\n**Resolution**: Kept a.\n\n"
    ours, theirs = entry.format("Storage"), entry.format("Search")
    assert only(bare, {"memory/CONFLICTS.md": ours + theirs}).rule == "id-duplicate"
    assert mended(bare, "memory/CONFLICTS.md") == ours + theirs.replace("C5", "C6")


async def test_a_rule_turned_off_goes_from_the_running_server_and_from_check(shop):
    uri = shop.uri("memory/CONFLICTS.md")
    async with editor(shop) as ed:
        await ed.shown(uri, "conflict-open")
        shop.write("config/LINT.md", "---\nrules:\n  conflict-open: off\n---\n")
        await ed.gone(uri, "conflict-open")
    assert shop.findings("conflict-open") == []


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32-be"])
def test_a_page_in_another_encoding_is_never_taken_for_clean(bare, encoding):
    finding = only(bare, {HOT: f"Use {fake_token()}\n".encode(encoding)})
    assert (finding.rule, "UTF-8" in finding.message) == ("file-unreadable", True)


def test_a_page_with_a_stray_nul_is_still_checked(bare):
    found = check(bare, {HOT: f'The default is "\0".\n\nUse {fake_token()}\n'})
    assert [(each.rule, each.severity.label) for each in found] == [
        ("file-unreadable", "warning"),
        ("leak-credential", "error"),
    ]
    assert found[0].message.startswith("This is a NUL byte")
