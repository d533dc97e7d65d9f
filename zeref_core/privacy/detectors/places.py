"""Paths that name a person or a machine, and hosts that name a private network."""

import re
from collections.abc import Iterator

from zeref_core.privacy.detectors.base import (
    END,
    PATHS,
    START,
    UNSPACED,
    Detector,
    Hit,
    Match,
    before,
    matching,
    regex,
)
from zeref_core.text import Span, encodable

# Not the middle of a URL or of another path. An underscore of emphasis and a compiler's -I may come first.
_PATH_START = (
    r"(?:(?<![A-Za-z0-9_./~>})\]$%*@-])|(?<=file://)|(?<=\\[nrt])"
    r"|(?<=\s-[IL])|(?<=[-=]>)|(?<=\W[_*])|(?<=^[_*]))"
)
_HOMES = (
    r"(?:/?[A-Za-z]:|/mnt/[a-z]|/cygdrive/[a-z]|/[a-z](?=/))(?:\\{1,4}|/)(?:[Uu]sers|Documents and Settings)"
    r"|(?:/System/Volumes/Data)?/Users|(?:/var|/usr|/export|\\\\wsl[$.\w]*\\[\w.-]+)?[\\/]home"
)
_USER = r"\w[\w.@'-]{0,63}+(?:(?: [A-Z][\w.'-]{0,30}+){1,2}(?=[\\/]))?"
_REST = r"""(?:[\\/][^\s"'`<>|*()\[\],;]*)?"""
# Stand-ins, accounts that systems and CI services make, and the routes of web applications.
_NOBODY = (
    r"(?i).|x+|\d+|(?:your|my|some|the|current|example|test)?[._-]?(?:user)?[._-]?(?:name|id)?\d?|you|me|myself"
    r"|someone|foo|bar|shared|public|default|guest|all users|admin(?:istrator)?|runner(?:admin|~1)?|ubuntu|ec2-user"
    r"|node|vscode|app(?:user)?|circleci|travis|jenkins|vsts|linuxbrew|vagrant|codespace|gitpod|jovyan|git|pi|site"
    r"|nonroot|web_user|claude|node_modules|index|dashboard|settings|profile|login|about|feed|search|list|new|edit"
    r"|create|page|.*\.(?:html?|php|[jt]sx?|md|vue)"
)
_ZONES = "internal|corp|intranet|intra|lan|local|localdomain|home\\.arpa"
_HOST = (
    rf"{START}(?<![.-])(?P<it>(?P<name>(?:[a-z0-9][a-z0-9-]{{0,62}}+\.){{1,6}}?)(?P<zone>{_ZONES})"
    rf"(?P<domain>(?:\.[a-z0-9-]{{1,63}}+){{1,2}}\.(?:com|net|org|io|dev|co|cloud|co\.uk|de))?)(?![A-Za-z0-9(-]|[._]\w)"
)
# Well-known hosts, packages in reverse-domain form, and attributes in code.
_NOT_A_HOST = (
    r"(?:^|\.)(?:example|docker|containers|minikube|metadata\.google|localhost|kubernetes\.default)\."
    r"|^(?:com|org|net|io|java|javax|jdk|sun|android|kotlin|scala|google|this|self|exports|module|process|options|config"
    r"|settings|env|foo|host|hostname|my-?\w+|your-?\w+|cluster|svc\.cluster)\.|\.(?:config|env|settings)\."
    r"|^(?:ctx|context|err|error|obj|props|state|node|core|utils?|pkg|lib|types?|item|opts|user)\.internal$"
)
_PRIVATE_ADDRESS = (
    rf"{START}(?<![.-])(?P<it>(?:10\.\d{{1,3}}|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d{{1,3}}\.\d{{1,3}})"
    rf"{END}(?!\.\d|/\d\d?\b|-[a-z])"
)
_BEFORE_HOST = r"(?i)(?:://|@|\b(?:at|on|host|server|ip|address|ssh|ping|via)\b[\W_]{1,4}(?:is\W{1,3})?)$"


def _rest(line: str, start: int) -> int:
    rest = regex(_REST).match(line, start, start + 1000)
    return len(rest[0].rstrip(".:!?")) if rest else 0


def _homes(line: str) -> Iterator[Hit]:
    for found in regex(rf"{_PATH_START}(?:{_HOMES})(?:\\{{1,4}}|/)(?P<user>{_USER})").finditer(line):
        user = found["user"]
        if not line.startswith(("/", "\\"), found.end()):  # the sentence goes on
            user = user if user.isascii() else regex(f"(?<=[!-~])[{UNSPACED}]").split(user)[0]
            user = user.removesuffix("'s").rstrip("._'-")
        if not regex(_NOBODY).fullmatch(user) and not regex("(?:GET|POST|PUT|PATCH|DELETE) $").search(before(found, 7)):
            end = found.start("user") + len(user)
            yield Hit(Span(found.start(), end), "a home path", "~", _rest(line, end))


def project(root: str) -> Detector | None:
    """Finds the project's own folder. One as short as `/app` is more likely a route than a path."""
    parts = [re.escape(part) for part in re.split(r"[\\/]", encodable(root))]
    if len(parts) < 3:
        return None
    pattern = _PATH_START + r"(?:\\{1,4}|/)".join(parts) + r"(?![A-Za-z0-9-]|[._]\w)"

    def find(line: str) -> Iterator[Hit]:
        for found in re.finditer(pattern, line):
            yield Hit(Span(*found.span()), "the path of this project", "<repo>", _rest(line, found.end()))

    return Detector((PATHS,), r"[\\/]+".join(parts[1:]), find)


def _is_addressed(found: Match) -> bool:
    return bool(regex(_BEFORE_HOST).search(before(found, 20)) or regex(r":\d\d").match(found.string, found.end()))


def _is_internal_host(found: Match) -> bool:
    if regex(_NOT_A_HOST).search(found["it"]) or regex(r"(?<!/)/$").search(before(found, 2)):
        return False
    # `.local` also ends the names of files and settings.
    is_machine = found["name"].count(".") > 1 or regex(r"macbook|imac|mac-mini|-mbp|laptop").search(found["name"])
    return found["zone"] != "local" or bool(is_machine) or _is_addressed(found)


def _is_private_address(found: Match) -> bool:
    """Four small numbers may be a version, and the first address of a network is in every manual."""
    parts = [int(part) for part in found["it"].split(".")]
    return 1 < parts[3] < 255 and max(parts) < 256 and _is_addressed(found)


DETECTORS = (
    Detector((PATHS,), r"[\\/](?:Users|home|Documents and Settings)[\\/]|:[\\/]+users", _homes),
    matching((PATHS,), "an internal host", rf"[a-z0-9]\.(?:{_ZONES})", _HOST, _is_internal_host),
    matching((PATHS,), "an internal host", r"(?:10|192|172)\.\d+\.\d+\.\d", _PRIVATE_ADDRESS, _is_private_address),
)
