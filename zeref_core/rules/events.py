from collections.abc import Iterator

from zeref_core import layout, models, schemas
from zeref_core.findings import Finding, Severity
from zeref_core.formats import dates, events
from zeref_core.formats.tree import Flaw
from zeref_core.layout import Kind
from zeref_core.memory import routes
from zeref_core.rules.base import Example, file_rule
from zeref_core.snapshot import Snapshot
from zeref_core.text import Document


def log_of(event: str, payload: str) -> Example:
    return {layout.EVENTS: f'{{"ts": "2026-03-02T09:00:00Z", "event": "{event}", "payload": {payload}}}\n'}


@file_rule(
    "event-invalid",
    Severity.ERROR,
    [Kind.EVENTS],
    failing=log_of("wiki-write", '⟦{"note": "Added a page"}⟧'),
    passing=log_of("wiki-write", '{"summary": "Added a page"}'),
)
def event_invalid(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """A log line that is broken or lacks a required key.

    Each line is one JSON object with an ISO 8601 `ts` and an `event`. Some events need certain keys in
    their `payload`. The `hash` is not verified, because real logs hold labels there.
    """
    for line in events.parse(document):
        if line.value is events.BROKEN:
            flaw = events.spanned(document, line)
            if isinstance(flaw, Flaw):
                yield Finding(document.locate(flaw.span), f"This line is not JSON: {flaw.message}. Mend or archive it.")
        elif violations := _violations(line):
            span = events.value_span(document, line, *violations[0].path)
            yield Finding(document.locate(span), " ".join(violation.message for violation in violations))


def _violations(line: events.Line) -> list[schemas.Violation]:
    event = line.value
    if found := schemas.violations("event", event):
        return found
    if not dates.moment(event["ts"]):
        return [schemas.Violation(("ts",), "`ts` must be an ISO 8601 time, such as 2026-03-02T09:00:00Z.")]
    found = schemas.violations("payloads", {event["event"]: event.get("payload") or {}})
    return [violation._replace(path=("payload", *violation.path[1:])) for violation in found]


@file_rule(
    "stack-cap",
    Severity.ERROR,
    [Kind.EVENTS],
    failing=log_of(
        "skill-route",
        '{"domain": "memory", "lead": "memory-keeper", "qa": "privacy-guardian", '
        '"support": ⟦["evidence-grader", "wiki-maintenance", "parent-sync", "skill-router"]⟧}',
    ),
    passing=log_of(
        "skill-route",
        '{"domain": "memory", "lead": "memory-keeper", "qa": "privacy-guardian", "support": ["evidence-grader"]}',
    ),
)
def stack_cap(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """More than five skills in a route.

    A stack is one lead, up to three supporting skills and one QA. A larger one fills the agent's context.
    """
    for line in events.by_name(document).get("skill-route", ()):
        size = len(routes.members(line.value["payload"]))
        if size > routes.MAX_STACK:
            yield Finding(
                document.locate(events.value_span(document, line, "payload", "support")),
                f"This route stacks {size} skills, and the cap is {routes.MAX_STACK}. Drop some supporting skills.",
            )


@file_rule(
    "tier-mismatch",
    Severity.ERROR,
    [Kind.EVENTS],
    failing=log_of("budget-gate", '{"weight": "CRITICAL", "tier": "HAIKU", "match": ⟦"OK"⟧}'),
    passing=log_of("budget-gate", '{"weight": "CRITICAL", "tier": "OPUS", "match": "OK"}'),
)
def tier_mismatch(snapshot: Snapshot, document: Document) -> Iterator[Finding]:
    """A blocked weight and tier logged as OK, or an override without a reason.

    CRITICAL work on HAIKU and LOW work on OPUS are blocked. Such a line shows that an agent skipped the gate.
    """
    for line in events.by_name(document).get("budget-gate", ()):
        payload = line.value["payload"]
        weight, tier = str(payload.get("weight")).upper(), models.tier_of(payload.get("tier"))
        if payload.get("match") == "OK" and (weight, tier) in models.BLOCKED:
            message = f"{weight} on {tier} is blocked, yet it is logged as OK. Change tier, or override with a reason."
        elif payload.get("match") == "OVERRIDE" and not str(payload.get("override_reason") or "").strip():
            message = "This override has no reason. Add `override_reason` to its payload."
        else:
            continue
        yield Finding(document.locate(events.value_span(document, line, "payload", "match")), message)
