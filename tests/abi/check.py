"""Holds the headers, the shared libraries and the command to what record.txt promises.

    python3 -m tests.abi.check BUILD           fails if a recorded line no longer holds, or a new one is not recorded
    python3 -m tests.abi.check BUILD --record  adds the new lines; it never drops one

A struct's line gives its size, and a member's its offset, on each of TARGETS in turn. Reserved
members are left out, so a release may put them to use.
"""
import re
import subprocess
import sys
from pathlib import Path

from bindings.generate.headers import TARGETS, clang, evaluate, syntax_tree

RECORD = Path(__file__).with_name("record.txt")
# Raising one of these limits would change what a query answers.
IN_RESULTS = {"WEND_MAX_COST", "WEND_CALLBACK_MAX_NODES"}
NOT_PROMISED = re.compile(r"WEND_(\w+_H|API|VERSION\w*)$")


def run(*command):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def declarations():
    """Yields lines, each with an expression if its value is to be filled in for each target."""
    for node in syntax_tree():
        kind, name, inner = node["kind"], node.get("name", ""), node.get("inner", [])
        if kind == "EnumDecl":
            yield from ((f"constant {item['name']}", item["name"]) for item in inner
                        if item["kind"] == "EnumConstantDecl")
        elif not name.startswith("wend_"):
            continue
        elif kind == "FunctionDecl":
            word = "inline" if node.get("inline") else "function"
            yield f"{word} {name}: {node['type']['qualType']}", None
        elif kind == "TypedefDecl":
            yield f"type {name}: {node['type']['qualType']}", None
        elif kind == "RecordDecl" and node.get("completeDefinition"):
            yield f"struct {name}", f"sizeof({name})"
            for member in inner:
                if member["kind"] == "FieldDecl" and not member["name"].startswith("reserved"):
                    yield (f"member {name}.{member['name']}: {member['type']['qualType']}",
                           f"offsetof({name}, {member['name']})")


def header_lines():
    found = list(declarations())
    lines = {line for line, expression in found if not expression}
    valued = [pair for pair in found if pair[1]]
    columns = [evaluate([expression for _, expression in valued], target) for target in TARGETS]
    for (line, _), values in zip(valued, zip(*columns, strict=True), strict=True):
        lines.add(f"{line} = {values[0] if line.startswith('constant') else ' '.join(map(str, values))}")
    for name, value in re.findall(r"#define (WEND_\w+(?:\(.*?\))?) (.*)", clang("-E", "-dM")):
        if not NOT_PROMISED.match(name):
            lines.add(f"macro {name} = {value}")
    return lines


def flag_lines(wend):
    commands = run(wend, "--help").split("Commands:\n")[1].split("\n\n")[0]
    lines = set()
    for command in re.findall(r"^  (\w+)", commands, re.M):
        text = run(wend, command, "--help")
        lines |= {f"flag {command} {flag}"
                  for flag in re.findall(r"(?:^  |; also )(--?\w[\w-]*)", text, re.M)}
        for flag, choices in re.findall(r"^  (--[\w-]+) ([a-z\d-]+(?:\|[a-z\d-]+)+)", text, re.M):
            lines |= {f"choice {flag} {choice}" for choice in choices.split("|")}
    return lines


def is_outgrown(line, lines):
    """Whether a recorded line is a limit that has been raised."""
    limit = re.fullmatch(r"(macro \w+_MAX_\w+ = )(.*)", line)
    if not limit or line.split()[1] in IN_RESULTS:
        return False
    return any(float(other[len(limit[1]):]) > float(limit[2])
               for other in lines if other.startswith(limit[1]))


def main(build, *options):
    lines = header_lines() | flag_lines(f"{build}/wend")
    recorded = set(RECORD.read_text().splitlines())
    if options == ("--record",):
        recorded |= lines
        RECORD.write_text("".join(f"{line}\n" for line in sorted(recorded)))

    declared = {line.split()[1].rstrip(":") for line in lines if line.startswith("function")}
    symbols = run("nm", "-D", "--defined-only", f"{build}/libwend.so", f"{build}/libwend-io.so")
    exported = set(re.findall(r"^\w+ \w (\w+)", symbols, re.M))
    broken = {line for line in recorded - lines if not is_outgrown(line, lines)}
    faults = [f"{what}: {line}"
              for what, some in [("broken promise", broken),
                                 ("new, so run `make abi`", lines - recorded),
                                 ("declared but not exported", declared - exported),
                                 ("exported but not declared", exported - declared)]
              for line in sorted(some)]
    print("\n".join(faults) or f"All {len(recorded)} promises hold.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
