"""A page of the reference for each public header, in the header's own order."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

#: What a header has only for the compiler.
BOILERPLATE = re.compile(
    r"^#ifdef __cplusplus\n.*\n#endif$|^#ifndef WEND_API\n(?s:.*?)#endif\n#endif$|^#(ifndef|define) WEND_\w+_H$"
    r"|^#include .*|^#endif$|^ */// @.*\n",
    re.MULTILINE,
)


@dataclass
class Page:
    #: Each name that the header declares, with the anchor of its entry.
    anchors: dict[str, str] = field(default_factory=dict)
    text: str = ""


def prose(comment: str) -> str:
    """A comment as Markdown. It may have lists, and blocks that are indented to keep their columns."""
    plain = re.sub(r"^\s*///?<? ?", "", comment, flags=re.MULTILINE)
    paragraphs = []
    for paragraph in re.sub(r":\n- ", ":\n\n- ", plain).split("\n\n"):
        if paragraph.startswith("  "):
            paragraphs.append(f"```text\n{textwrap.dedent(paragraph)}\n```")
        else:
            code = r"`([^`]*)`|(<wend/\w+\.h>|\b(?:wend|WEND)_\w+(?:\(\))?)"
            paragraphs.append(re.sub(code, r"`\1\2`", paragraph))
    return re.sub(r"\bdocs/(\w+)\.md", r"[\1.md](../../docs/\1.md)", "\n\n".join(paragraphs))


def declarations(lines: list[str]) -> Iterator[tuple[str, str]]:
    """Each comment with the code under it, up to a blank line or the next comment that is outside all braces."""
    comment: list[str] = []
    code: list[str] = []
    depth = 0
    for line in [*lines, ""]:
        is_comment = line.lstrip().startswith("//")
        if depth == 0 and (not line or (is_comment and code)):
            if comment or code:
                yield "\n".join(comment), "\n".join(code)
            comment, code = [], []
        if line:
            (comment if is_comment and depth == 0 else code).append(line)
        depth += 0 if is_comment else line.split("//")[0].count("{") - line.split("//")[0].count("}")


def members(body: str) -> Iterator[tuple[str, str]]:
    """Each member of a struct or an enum, with the comment above it or beside it."""
    beside = r"(?P<beside>///<.*(?:\n\s*///<.*)*)?"
    pattern = rf"(?P<above>(?:^ *///[^<].*\n|^ *///\n)*)^ *(?P<code>[^/\s][^/;]*?(?:;|,$|,(?= +///<))) *{beside}"
    for found in re.finditer(pattern, body, re.MULTILINE):
        code = " ".join(found["code"].rstrip(";,").split())
        if "reserved" not in code:
            yield code, prose(found["above"].rstrip() or found["beside"] or "")


def table(body: str) -> str:
    rows = [
        f"| `{code}` | {meaning.replace(chr(10) * 2, '<br><br>').replace(chr(10), ' ')} |"
        for code, meaning in members(body)
    ]
    return "\n".join(["| Member | Meaning |", "|---|---|", *rows])


def entry(page: Page, comment: str, code: str) -> str:
    """A function, a type or a constant; or a few that share a comment."""
    bare = re.sub(r"//.*", "", code)
    names = re.findall(r"^(?:WEND_API|static inline)\b[^(]*?(\w+)\(", bare, re.MULTILINE)
    names += re.findall(
        r"^(?:typedef [^({;]*?|\} |#define )((?:wend|WEND)_\w+)(?:[;(]| (?=[^{*\n]*$))", bare, re.MULTILINE
    )
    constants = re.findall(r"(WEND_\w+) =", bare)
    names = list(dict.fromkeys(names)) or constants
    if not names:
        raise ValueError(f"no name is declared in:\n{code}")
    page.anchors |= dict.fromkeys(names + constants, names[0])
    body = re.search(r"^(?:typedef struct \w+|enum) \{\n(.*)\n\}", code, re.MULTILINE | re.DOTALL)
    signature = re.sub(r" \{\n.*?\n\}", ";", code, flags=re.DOTALL) if code.startswith("static") else code
    signature = re.sub(r"\n {9}", "\n", signature).replace("WEND_API ", "")
    parts = [prose(comment), table(body[1])] if body else [f"```c\n{signature}\n```", prose(comment)]
    return "\n\n".join([f"### {', '.join(names)} {{#{names[0]}}}", *filter(None, parts)])


def read(header: Path) -> Page:
    page = Page()
    parts = [f"# {header.name}"]
    for comment, code in declarations(BOILERPLATE.sub("", header.read_text()).splitlines()):
        section = re.match(r"// (.+?) -{3,}$", comment, re.MULTILINE)
        if section:
            parts.append(f"## {section[1]}")
            comment = comment[section.end() :].removeprefix("\n//\n")
        parts.append(entry(page, comment, code) if code else prose(comment))
    page.text = "\n\n".join(filter(None, parts)) + "\n"
    return page
