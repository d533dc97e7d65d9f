"""What a check passes in a project with no workspace, and what the filter removes all the same."""

from base64 import b32encode, b64encode
from string import ascii_lowercase

import pytest
from rule_support import rules
from support import Project

from zeref_core.privacy.classes import RedactClass
from zeref_core.privacy.redactor import Redactor

FILTER = Redactor((RedactClass("credentials"),))
DEFAULT = "admin" + "123"
OWN = "ShopHeron" + "123!"
RANDOM = "Vq7mK2pw9xLr4Tz8" + "Bn3Hc6Jd1Fs5Gy0Ue2Wa"
COMMIT = "9d41" + "c07e"


def encoded(text):
    return b64encode(text.encode()).decode()


@pytest.mark.parametrize(
    ("text", "value", "is_error"),
    [
        ("password = '{}'", DEFAULT, False),
        ("password = '{}'", "UserPass" + "123!", False),
        ("password = '{}'", "change" + "it", False),
        ("password: {}", encoded(DEFAULT), False),
        ("DB=postgres://app:{}@db:5432/shop", DEFAULT, False),
        ("Password: `{}` (change it in production)", DEFAULT, False),
        ('{{"email": "a@example.com", "password": "{}"}}', "ShopDemo" + "2025!", False),
        ("TOKEN={}", "ghp_" + "1234567890" + ascii_lowercase, True),
        ("db.host=localhost\ndb.password={}", DEFAULT, False),
        ("password = '{}'", OWN, True),
        ("password = '{}'", "admin" + "7391", True),
        ("password: {}", encoded(OWN), True),
        ('{{"email": "a@example.com", "password": "{}"}}', OWN, True),
        ("On localhost. Password: `{}`", "ShopDemo" + "2025!", True),
        ("TOKEN={}", "ghp_" + RANDOM[:20] + "1234567890abcdef", True),
        ("DB=postgres://app:{}@db.larkspur.dev/shop", DEFAULT, True),
        ("DB=postgres://app:{}@example.com.larkspur.dev/shop", DEFAULT, True),
        ("DB=postgres://app:{}@nas.local/shop", DEFAULT, True),
        ("Password: `{}`\n\nHost: shop.larkspur.de", DEFAULT, True),
        ("The router is 10.4.0.1.\n\nPassword: `{}`", DEFAULT, True),
        ("Login: kim@larkspur.de\nPassword: `{}`", DEFAULT, True),
    ],
)
def test_a_sample_passes_a_check_but_never_the_filter(tmp_path, text, value, is_error):
    page = f"```\n{text.format(value)}\n```\n"
    assert rules(Project(tmp_path), {"CLAUDE.md": page}) == ["leak-credential"] * is_error
    assert value not in FILTER.redact(page)


@pytest.mark.parametrize(
    ("text", "is_error"),
    [
        ("# Local\n\n```\npassword = '{}'\n```\n\n# Production\n\nAsk first.", False),
        ("# Staging\n\n## Login\n\n```\npassword = '{}'\n```\n", True),
        ("The password is `{}`.", True),
    ],
)
def test_a_default_password_passes_only_in_sample_code(tmp_path, text, is_error):
    assert rules(Project(tmp_path), {"CLAUDE.md": text.format(DEFAULT)}) == ["leak-credential"] * is_error


def test_a_workspace_excuses_no_default_password(bare):
    assert rules(bare, {"memory/hot.md": f"```\npassword = '{DEFAULT}'\n```\n"}) == ["leak-credential"]


@pytest.mark.parametrize(
    ("text", "value", "is_leak"),
    [
        ("We committed the tidy-pass as `{}`.", COMMIT, False),
        ("fix-pass: {}", COMMIT, False),
        ("fix-pass: {}", OWN, True),
        ("db-pass: {}", COMMIT, True),
        ("We committed db-pass: {}", COMMIT, True),
        ("otpauth://totp/Shop?secret={}", b32encode(b"1234567890" * 2).decode(), False),
        ("otpauth://totp/Shop?secret={}", b32encode(RANDOM[:20].encode()).decode(), True),
        ('<input type="hidden" name="authenticity_token" value="{}">', RANDOM, False),
        ('<meta name="csrf-token" content="{}">', RANDOM, False),
        ('Saved: "csrf_tokens":{{"/a":{{"post":"{}"}}}}', RANDOM, False),
        ('Saved: "csrf_tokens":{{"api_token":"{}"}}', RANDOM, True),
        ('<input name="csrf_token"><input name="api_token" value="{}">', RANDOM, True),
        ("CSRF_TOKEN={}", RANDOM, True),
    ],
)
def test_values_that_open_nothing(text, value, is_leak):
    assert bool(FILTER.find(text.format(value))) == is_leak
