"""Gathers the manual, the reference and the playground, and has MkDocs make BUILD/site of them.

    python3 -m docs.site BUILD

Pages link to files of the checkout, so that they can be read there too. Here each such link is turned to the page
that stands for the file, and each of the API's names in backticks becomes a link to its entry.
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from . import headers, links, options

ROOT = Path(__file__).resolve().parents[2]
ELSEWHERE = {
    "README.md": "index.md",
    "CHANGELOG.md": "changelog.md",
    "bindings/python/README.md": "python.md",
    "bindings/dotnet/README.md": "csharp.md",
    "bindings/lua/README.md": "lua.md",
    "web/README.md": "javascript.md",
}
#: Names that look like the API's, but are settings of the build.
SETTINGS = re.compile(r"WEND_(BUILD_\w+|INSTALL|DATA|SEEDS|TOOLS)")
#: These pages also name what is internal, or is gone.
UNCHECKED = ("architecture.md", "changelog.md")


def with_titles(text: str) -> str:
    """Names the languages where a step is in both C and Python."""
    return re.sub(r"```c\n([^`]*```\n\n)```python", r'```c title="C"\n\1```python title="Python"', text)


class Site:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.faults: list[str] = []
        #: The page for each file of the checkout, and the address of each name's entry.
        self.pages = {ROOT / source: page for source, page in ELSEWHERE.items()}
        self.pages |= {path: path.name for path in (ROOT / "docs").glob("*.md")}
        self.entries: dict[str, str] = {}

    def write(self, page: str, text: str) -> None:
        (self.folder / page).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / page).write_text(text)

    def page_of(self, path: Path) -> str:
        """A picture is copied. Any other file, or a folder, gets a page that lists it."""
        name = path.relative_to(ROOT).as_posix()
        if path in self.pages:
            return self.pages[path]
        if path.parent == ROOT / "docs/pictures":
            return f"pictures/{path.name}"
        page = self.pages[path] = f"source/{name}.md"
        if path.is_dir():
            files = [each.name for each in sorted(path.glob("*.c"))]
            self.add(page, f"# {name}\n\n" + "".join(f"- [{each}]({each})\n" for each in files), path)
        else:
            self.write(page, f"# {name}\n\n````{path.suffix[1:]}\n{path.read_text()}````\n")
        return page

    def add(self, page: str, text: str, folder: Path) -> None:
        """`folder` is where the page's links start from."""

        def relative(target: str) -> str:
            return os.path.relpath(target, os.path.dirname(page) or ".")

        def convert(found: re.Match[str]) -> str:
            if found["target"]:
                path = (folder / found["target"]).resolve()
                if path.exists():
                    return f"[{found['label']}]({relative(self.page_of(path))}{found['anchor'] or ''})"
                self.faults.append(f"{page}: there is no {found['target']}")
            elif found["name"] in self.entries:
                return f"[{found[0]}]({relative(self.entries[found['name']])})"
            elif found["name"] and page not in UNCHECKED and not SETTINGS.fullmatch(found["name"]):
                self.faults.append(f"{page}: the API has no {found['name']}")
            return found[0]

        link = r"\[(?P<label>[^]]*)\]\((?:(?P<target>[^#:)]+)(?P<anchor>#[^)]*)?|[^)]*)\)"
        name = r"`(?P<name>(?:wend|WEND)_\w*[^\W_]|<wend/\w+\.h>)(?:\(\))?`"
        self.write(page, re.sub(rf"(?s:```.*?```)|{link}|{name}|`[^`]*`", convert, text))

    def add_all(self, wend: Path) -> list[str]:
        """Returns the reference's pages."""
        written = dict(self.pages)
        include = ROOT / "include/wend"
        reference = {
            path: headers.read(path)
            for path in sorted(include.glob("*.h"), key=lambda each: (each.stem != "wend", each))
        }
        for path, header in reference.items():
            page = self.pages[path] = self.entries[f"<wend/{path.name}>"] = f"reference/{path.stem}.md"
            self.entries |= {name: f"{page}#{anchor}" for name, anchor in header.anchors.items()}
        for path, header in reference.items():
            self.add(self.pages[path], header.text, include)
        self.add("reference/command.md", options.page(wend), include)
        for path, page in written.items():
            self.add(page, with_titles(path.read_text()), path.parent)
        shutil.copy(ROOT / "docs/site/style.css", self.folder)
        shutil.copytree(ROOT / "docs/pictures", self.folder / "pictures")
        shutil.copytree(ROOT / "web/dist", self.folder / "play", ignore=shutil.ignore_patterns("*.d.ts"))
        return ["reference/command.md", *(self.pages[path] for path in reference)]


def main(build: Path) -> int:
    work = build / "manual"
    shutil.rmtree(work, ignore_errors=True)
    site = Site(work / "pages")
    nav = "".join(f"      - {page}\n" for page in site.add_all(build / "wend"))
    (work / "mkdocs.yml").write_text((ROOT / "docs/site/mkdocs.yml").read_text() + nav)
    if not site.faults:
        subprocess.run(["mkdocs", "build", "--quiet", "-f", work / "mkdocs.yml", "-d", build / "site"], check=True)
        site.faults = links.broken(build / "site")
    print("\n".join(site.faults) or f"The manual is in {os.path.relpath(build / 'site')}.")
    return 1 if site.faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
