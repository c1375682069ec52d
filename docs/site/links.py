"""Checks that each link, picture and anchor of a built site leads somewhere."""

from __future__ import annotations

from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class Page(HTMLParser):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.ids: set[str] = set()
        self.links: set[str] = set()
        self.feed(path.read_text())

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.ids |= {value for key, value in attrs if key == "id" and value}
        self.links |= {value for key, value in attrs if key in ("href", "src") and value}


def broken(site: Path) -> list[str]:
    """Links to other sites are not followed."""
    pages = {path.resolve(): Page(path) for path in site.rglob("*.html") if path.name != "404.html"}
    faults = []
    for path, page in pages.items():
        for link in sorted(page.links):
            url = urlsplit(link)
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            has_anchor = not url.fragment or (target in pages and unquote(url.fragment) in pages[target].ids)
            if not url.scheme and not (target.exists() and has_anchor):
                faults.append(f"{path.name}: {link} leads nowhere")
    return faults
