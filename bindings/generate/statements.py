"""Splits a header into its declarations, each with the comment that belongs to it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

#: Lines that declare nothing for a user.
PLUMBING = re.compile(r'#(?!define WEND_\w+ )|#define WEND_API|extern "C"|\}$')


@dataclass
class Statement:
    code: str
    doc: str
    #: The words after each `@name` in the comment.
    tags: dict[str, list[str]] = field(default_factory=dict)
    #: The lines between the braces of a struct or an enum.
    body: list[str] = field(default_factory=list)


def comment_text(lines: list[str]) -> str:
    return "\n".join(re.sub(r"^\s*//[/<]* ?", "", line) for line in lines).strip()


def with_comment(code: str, comment: list[str]) -> Statement:
    statement = Statement(code, comment_text([line for line in comment if "/// @" not in line]))
    for name, words in re.findall(r"@(\w+) ([^@\n]+)", comment_text([line for line in comment if "/// @" in line])):
        statement.tags.setdefault(name, []).extend(word.strip() for word in words.split(","))
    return statement


def take_code(lines: list[str], ends: str) -> tuple[str, list[str], list[str]]:
    """Removes one declaration from `lines`, and returns its code, its body and its trailing comment."""
    first = lines.pop(0)
    if first.endswith("{"):
        length = next(i for i, line in enumerate(lines) if line.startswith("}"))
        body, last = lines[:length], lines[length]
        del lines[: length + 1]
        return first + last, body, []
    taken = [first]
    while not first.startswith("#") and not taken[-1].split("///<")[0].rstrip().endswith(tuple(ends)):
        taken.append(lines.pop(0))
    while lines and lines[0].strip().startswith("///<"):
        taken.append(lines.pop(0))
    code = " ".join(line.split("///<")[0].strip() for line in taken).strip()
    if code.count("(") > code.count(")"):
        code += " " + take_code(lines, ends)[0]
    return code, [], [line[line.index("///<") :] for line in taken if "///<" in line]


def statements(text: list[str], ends: str = ";") -> Iterator[Statement]:
    """A function with no comment shares that of the one just above it, or else that of its section."""
    lines, section, shared = list(text), "", ""
    while lines:
        comment = []
        while lines and lines[0].strip().startswith("//"):
            comment.append(lines.pop(0))
        if not lines or not lines[0].strip() or PLUMBING.match(lines[0]):
            del lines[:1]
            section = comment_text([line for line in comment if not line.endswith("---")]) if comment else section
            shared = ""
            continue
        code, body, trailing = take_code(lines, ends)
        statement = with_comment(code, comment + trailing)
        statement.body = body
        if code.startswith("WEND_API"):
            shared = statement.doc = statement.doc or shared or section
        yield statement
