"""The reference's page on the command, from what --help prints."""

from __future__ import annotations

import re
import subprocess
from pathlib import Path

Options = dict[str, str]


def ask(wend: Path, *words: str) -> str:
    return subprocess.run([wend, *words, "--help"], check=True, capture_output=True, text=True).stdout


def table(options: Options) -> str:
    rows = [f"| `{name}` | {meaning} |" for name, meaning in options.items()]
    return "\n".join(["| Option | Meaning |", "|---|---|", *rows])


def options_of(text: str) -> Options:
    """A meaning starts in the 25th column, on the next line if the name reaches that far."""
    listed = text.partition("\nOptions:\n")[2].partition("\n\n")[0]
    rows = re.findall(r"^  (\S.*)\n {24}(\S.*)|^  (\S.{21})(\S.*)", listed, re.MULTILINE)
    return {(long or short).strip(): below or beside for long, below, short, beside in rows}


def page(wend: Path) -> str:
    helps = {name: ask(wend, name) for name in re.findall(r"^  (\w+)  +[A-Z]", ask(wend), re.MULTILINE)}
    options = {name: options_of(text) for name, text in helps.items()}
    shared = {key: meaning for key, meaning in options["path"].items() if all(key in each for each in options.values())}
    parts = [
        "# The command's options",
        "[The command](../../docs/command.md) explains the answers and the exit statuses.",
    ]
    for name, text in helps.items():
        about, example = text.partition("\nOptions:\n")[0], text.partition("\nExample:\n")[2]
        own = {key: meaning for key, meaning in options[name].items() if key not in shared}
        parts += [
            f"## wend {name}",
            f"```text\n{about}```",
            table(own) if own else "",
            f"```sh\n{example.strip()}\n```",
        ]
    return "\n\n".join(filter(None, [*parts, "## Every command", table(shared)])) + "\n"
