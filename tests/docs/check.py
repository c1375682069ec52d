"""Runs the manual's snippets, in a folder of their own that has the levels, the headers and the build.

    python3 -m tests.docs.check BUILD

- A C block with `main` is a program, and the `text` block after it is its output. The tutorial's are one program.
- Any other C block is a fragment in the scene of scene.h. None of its calls may fail, or find no path.
- In a `console` block, each `$` line has to print the lines under it.
- In an `sh` block, each line that starts with `wend` has to succeed.
- A `json`, `csv` or `level` block has to open as a level.

Each language's package runs the snippets in that language.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
COMPILE = "cc -std=c11 -Wall -Werror -Iinclude {} -Lbuild -lwend-io -lwend -Wl,-rpath,build -lm -o snippet && ./snippet"
MARK = "    // Later steps go here.\n"
WATCH = """
static int64_t watch(int64_t result, bool is_status, const char *name, const char *file, int line) {
    if (result < 0 || (is_status && result >= WEND_UNREACHABLE && result <= WEND_GAVE_UP)) {
        fprintf(stderr, "%s:%d: %s: %s\\n", file, line, name, wend_status_name((wend_status)result));
        exit(1);
    }
    return result;
}
static void *watch_pointer(void *result, const char *name, const char *file, int line) {
    watch(result ? 0 : WEND_ERROR_ARGUMENT, false, name, file, line);
    return result;
}
"""


def blocks_of(page):
    """Each block's language, text and first line."""
    text = page.read_text()
    found = re.finditer(r"^```(\w*)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    return [(each[1], each[2], text.count("\n", 0, each.start(2)) + 1) for each in found]


def run(where, command, expected=None, given=""):
    done = subprocess.run(command, shell=True, input=given, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.stdout == expected or (expected is None and done.returncode == 0):
        return []
    return [f"{where}: {command}\nended with {done.returncode}, and printed:\n{done.stdout}"]


def check_program(page, blocks):
    program, *steps = [text for language, text, _ in blocks if language == "c"]
    for step in steps:
        before = "int main" if step.startswith("static") else MARK
        program = program.replace(before, step + before)
    Path("program.c").write_text(program)
    return run(page.name, COMPILE.format("program.c"), "".join(text for kind, text, _ in blocks if kind == "text"))


def check_fragments(fragments):
    """Macros put a check around each function that can fail."""
    source = ['#include "scene.h"', WATCH]
    for function in json.loads((ROOT / "bindings/api.json").read_text())["functions"]:
        name, is_status = function["name"], function["result"]["type"] == "wend_status"
        where = f'"{name}", __FILE__, __LINE__'
        if function["fails"] == "negative":
            source.append(f"#define {name}(...) watch({name}(__VA_ARGS__), {int(is_status)}, {where})")
        elif function["fails"] == "null":
            source.append(f"#define {name}(...) watch_pointer({name}(__VA_ARGS__), {where})")
    for index, (page, line, text) in enumerate(fragments):
        source.append(f'static void fragment{index}(void) {{\nset_scene();\n#line {line} "{page}"\n{text}}}')
    source += ["int main(void) {", *(f"fragment{index}();" for index in range(len(fragments))), "}"]
    Path("fragments.c").write_text("\n".join(source) + "\n")
    return run("fragments", COMPILE.format(f"-Wno-unused-variable -I'{ROOT}/tests/docs' fragments.c"))


def check_commands(where, language, text):
    if language == "console":
        sessions = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE)
        return [fault for command, output in sessions for fault in run(where, command, output)]
    if language == "sh":
        return [fault for line in text.splitlines() if line.startswith("wend ") for fault in run(where, line)]
    return run(where, "wend info -", given=text) if language in ("json", "csv", "level") else []


def main(build):
    for name, target in {"levels": ROOT / "levels", "include": ROOT / "include", "build": build}.items():
        Path(name).symlink_to(target)
    os.environ["PATH"] = f"{build}:{os.environ['PATH']}"
    faults, fragments, count = [], [], 0
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        blocks = blocks_of(page)
        count += len(blocks)
        if any(language == "c" and "int main" in text for language, text, _ in blocks):
            faults += check_program(page, blocks)
        else:
            fragments += [(page.name, line, text) for language, text, line in blocks if language == "c"]
        for language, text, line in blocks:
            faults += check_commands(f"{page.name}:{line}", language, text)
    faults += check_fragments(fragments)
    print("\n".join(faults) or f"The manual's snippets work: {len(fragments)} C fragments among {count} blocks.")
    return 1 if faults else 0


if __name__ == "__main__":
    build_folder = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as work:
        os.chdir(work)
        sys.exit(main(build_folder))
