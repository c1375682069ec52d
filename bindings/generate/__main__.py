"""Writes api.json and each language's raw layer, and fails if a language has forgotten a function."""

from __future__ import annotations

import argparse
import dataclasses
import importlib
import json
import re
import sys
from typing import Any

from .describe import describe
from .headers import ROOT
from .model import Api, Binding
from .pointers import HeaderError

LANGUAGES = ("python", "dotnet", "lua", "javascript")


def as_json(api: Api) -> str:
    """One line for each declaration, with no key that is empty or false."""

    def trimmed(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        return {key: value for key, value in pairs if value or key in ("value", "parameters")}

    parts = []
    for key, value in dataclasses.asdict(api, dict_factory=trimmed).items():
        lines = ",\n".join(f"  {json.dumps(each)}" for each in value)
        parts.append(f'"{key}": ' + (f"[\n{lines}\n]" if isinstance(value, list) else json.dumps(value, indent=2)))
    return "{\n" + ",\n".join(parts) + "\n}\n"


def forgotten(api: Api, binding: Binding) -> list[str]:
    text = "".join(
        path.read_text()
        for pattern in binding.sources
        for path in ROOT.glob(pattern)
        if path.relative_to(ROOT).as_posix() not in binding.files
    )
    names = [each.name for each in api.functions]
    used = {name for name in names if name in binding.uses and re.search(binding.uses[name], text)}
    faults = [f"{name} is neither used nor left out" for name in names if name not in used | set(binding.left_out)]
    return faults + [
        f"{name} is left out, but is used or gone" for name in binding.left_out if name in used or name not in names
    ]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m bindings.generate", description=__doc__)
    parser.add_argument("languages", nargs="*", help=f"any of {', '.join(LANGUAGES)}; the default is all")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is out of date")
    arguments = parser.parse_args()
    try:
        api = describe()
    except HeaderError as error:
        print(error, file=sys.stderr)
        return 1

    files, faults = {"bindings/api.json": as_json(api)}, []
    for language in arguments.languages or LANGUAGES:
        binding: Binding = importlib.import_module(f".{language}", __package__).generate(api)
        files |= binding.files
        faults += [f"{language}: {fault}" for fault in forgotten(api, binding)]
    for name, text in files.items():
        path = ROOT / name
        if path.exists() and path.read_text() == text:
            continue
        if arguments.check:
            faults.append(f"{name} is out of date: run `make api`")
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
    print("\n".join(faults) or f"All {len(api.functions)} functions are accounted for.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
