"""What leaves a workspace for another agent or project: the handoff package, and pushes to a parent."""
