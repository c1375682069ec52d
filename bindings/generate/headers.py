"""Asks clang about the public headers. They need no C library, so it can answer for any target."""

from __future__ import annotations

import json
import re
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
HEADERS = sorted(ROOT.glob("include/wend/*.h"))
#: 64-bit pointers; then 32-bit ones, with 8-byte numbers aligned to 8 and to 4.
TARGETS = {"64": "x86_64-linux-gnu", "wasm32": "wasm32", "i386": "i386-linux-gnu"}


def clang(*flags: str, target: str = "64", more: str = "") -> str:
    """Runs clang on every public header, followed by the code in `more`."""
    source = "".join(f'#include "{path}"\n' for path in HEADERS) + more
    command = ["clang", f"--target={TARGETS[target]}", "-ffreestanding", "-nostdlibinc", f"-I{ROOT}/include"]
    return subprocess.run(
        [*command, *flags, "-xc", "-"], input=source, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def evaluate(expressions: list[str], target: str = "64") -> list[int]:
    """The values of constant integer expressions."""
    code = "".join(f"long long value{i} = {text};\n" for i, text in enumerate(expressions))
    values = re.findall(r"@value\d+ = .*global i64 (-?\d+)", clang("-S", "-emit-llvm", "-o-", target=target, more=code))
    assert len(values) == len(expressions)
    return [int(value) for value in values]


def syntax_tree() -> list[dict[str, Any]]:
    """The declarations at the top level, as clang dumps them."""
    nodes: list[dict[str, Any]] = json.loads(clang("-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]
    return nodes
