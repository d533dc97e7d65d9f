"""Patterns for what must not be stored. Group 1 of each is the text to remove."""

from typing import NamedTuple


class Detector(NamedTuple):
    redact_class: str
    label: str
    pattern: str


DETECTORS = (
    Detector("credentials", "a GitHub token", r"\b(gh[pousr]_[A-Za-z0-9]{36,})"),
    Detector("credentials", "an AWS access key", r"\b((?:AKIA|ASIA)[A-Z2-7]{16})\b"),
    Detector("credentials", "an Anthropic or OpenAI key", r"\b(sk-(?:ant|proj)-[\w-]{32,})"),
    Detector("credentials", "a password in a URL", r"://[^\s:/@]+:([^\s/@<$]{4,})@"),
    Detector("email", "an e-mail address", r"\b([\w.+-]+@(?:[A-Za-z0-9-]+\.)+[A-Za-z]{2,})\b"),
    Detector("internal_paths", "a home path", r"(?:^|[^\w/.])(/(?:Users|home)/[\w.-]{2,})"),
)
