"""The names of the events that Zeref OS and zeref-lsp write."""

_NAMES = """
    wiki-write wiki-read grep-with-context user-prompt tool-invoke skill-invoked
    session-start session-stop log-cutover snapshot-created memory-drift-detected team-changed
    budget-gate skill-route tool-probe prompt-gate brief-confirmed tier-change
    conflict-queued conflict-resolved conflict-resolved-both conflict-resolved-merge
    conflict-snoozed conflict-reopened conflict-dismissed
    trap-noted rule-promoted pattern-candidate pattern-candidate-updated pattern-candidates-suppressed
    skill-drafted skill-approved skill-rejected skill-deferred
    handoff-compress handoff-compiled memory-imported memory-exported
    parent-sync-staged parent-sync-pushed parent-sync-manual
    permissions-applied permissions-reset privacy-block connector-send
"""
KNOWN = frozenset(_NAMES.split())
