"""The names of the events that Zeref OS and our own operations log."""

KNOWN = frozenset(
    """
    brief-confirmed budget-gate
    conflict-queued conflict-reopened conflict-resolved conflict-resolved-both conflict-resolved-merge conflict-snoozed
    connector-send grep-with-context handoff-compiled handoff-compress log-cutover
    memory-drift-detected memory-exported memory-imported
    parent-sync-manual parent-sync-pushed parent-sync-staged
    pattern-candidate pattern-candidate-updated pattern-candidates-suppressed
    permissions-applied permissions-reset privacy-block prompt-gate rule-promoted session-start session-stop
    skill-approved skill-deferred skill-drafted skill-invoked skill-rejected skill-route snapshot-created
    team-changed tier-change tool-invoke tool-probe trap-noted user-prompt wiki-read wiki-write
    """.split()  # noqa: SIM905
)
