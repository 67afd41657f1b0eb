"""How to run life-sparse and its peers on a pattern, and how to read their answers."""

import json
import os
import re
import shutil
from pathlib import Path

OURS = os.environ.get("LIFE_SPARSE", "target/release/life-sparse")
GOLLY = Path(shutil.which("bgolly") or "/usr/bin/bgolly").resolve().parents[1] / "share/golly"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
PEERS = Path(os.environ.get("LIFE_PEERS", CACHE / "life-peers"))
# lifelib counts cells modulo this, so all populations are compared that way.
LIFELIB_MODULUS = 1_000_000_007


def peer_command(peer: str, path: Path, rule: str, log2_gens: int, scratch: Path) -> list[str]:
    """`peer` is a program and one of its engines, such as `golly:HashLife`."""
    program, engine = peer.split(":")
    gens = 2**log2_gens
    words: list[object]
    if program == "golly":
        words = ["bgolly", "-a", engine, "-s", f"{GOLLY}/Rules/", "-M", 4000, "-m", gens, "-i", gens, path]
    elif program == "lifelib":
        name = rule.split(":")[0].replace("/", "").lower()
        words = [PEERS / f"bin/lifelib-run-{name}", engine, path, gens]
    else:
        words = [PEERS / "bin/gol_engines_cli", "update", path, "-o", scratch / "out.mc", "-m", 1, "-p",
                 "-g", log2_gens, "-e", engine, "-w", os.cpu_count()]
    return [str(word) for word in words]


def population_in(output: str) -> int:
    if output.lstrip().startswith("{"):
        return int(json.loads(output)["population"]) % LIFELIB_MODULUS
    return int(re.sub("[,_]", "", output.split()[-1])) % LIFELIB_MODULUS
