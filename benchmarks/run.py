"""Generate seeded workspaces, time everything on them beside the peers, and print one Markdown table."""

import argparse
import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path

import commands
import server
from workspaces import SIZES, generate

RUNS = 3
PARTS = {
    "check": lambda tools, root: commands.checks(tools, root, RUNS + 2),
    "start": lambda tools, root: server.start_up(tools, root, RUNS),
    "server": server.session,
    "operations": lambda tools, root: commands.operations(tools, root, RUNS),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    tools = {name: shutil.which(name, path=sysconfig.get_path("scripts")) for name in ("zeref-lsp", "agnix", "rumdl")}
    if not all(tools.values()):
        sys.exit('The peers are missing. Run `python3 scripts/dev.py bench`, or `pip install -e ".[bench]"`.')
    rows = {}
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder, "workspace").resolve()
            generate(tools["zeref-lsp"], root, SIZES[size], options.seed)
            rows.setdefault("Size, MB", []).append(sum(f.stat().st_size for f in root.rglob("*") if f.is_file()) / 1e6)
            for part in options.parts:
                for name, value in PARTS[part](tools, root):
                    print(f"{size}: {name}: {value:.1f}", file=sys.stderr)
                    rows.setdefault(name, []).append(value)
    print(f"| | {' | '.join(options.sizes)} |\n|---|{'--:|' * len(options.sizes)}")
    for name, values in rows.items():
        print(f"| {name} | {' | '.join(f'{value:,.{int(value < 20)}f}' for value in values)} |")


if __name__ == "__main__":
    main()
