"""A log of a million events: the memory that a check needs, and what an append costs a running server."""

import time
from datetime import UTC, datetime

import psutil
from commands import measure
from lsp import Client
from workspaces import Size, Writer, generate, write

LOG = "memory/patterns/PATTERNS.jsonl"


def run(tools, root, seed):
    generate(tools["zeref-lsp"], root, Size(skills=0, pages=0, decisions=200, events=1_000_000), seed)
    _, cpu, peak = measure([tools["zeref-lsp"], "--check"], root)
    yield "`--check`, CPU ms", cpu * 1000
    yield "`--check`, peak MB", peak
    with Client([tools["zeref-lsp"]], root) as client:
        client.open("memory/hot.md")
        process = psutil.Process(client.process.pid)
        before, started = sum(process.cpu_times()[:2]), time.perf_counter()
        write(root, LOG, [*Writer(seed).events(1, datetime.now(UTC)), "not an event\n"], "a")
        client.wait_for(lambda message: message.get("params", {}).get("uri") == client.uri(LOG))
        yield "An append until its diagnostic, ms", (time.perf_counter() - started) * 1000
        yield "The server's CPU for that, ms", (sum(process.cpu_times()[:2]) - before) * 1000
