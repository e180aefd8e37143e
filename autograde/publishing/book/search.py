"""The book's search index. Sphinx's knows only which page has a word, and only whole words, which
Chinese does not mark. This one has each paragraph's text; static/search.js looks through it."""

from typing import Any

from bs4 import BeautifulSoup, Tag

BLOCKS = ":is(h1, h2, h3, p, li, tr, pre)"
WHOLE = ":is(li, tr, .question details, .hints, .solution, .code)"
"""What is inside these is listed with them, or not at all: a search must not give answers away."""


def index(body: BeautifulSoup, page: str) -> list[dict[str, Any]]:
    """Each section of a page with its blocks of text. Gives each block an id, to land on."""
    sections: list[dict[str, Any]] = []
    for number, block in enumerate(body.select(BLOCKS)):
        if block.parent and block.parent.css.closest(WHOLE):
            continue
        text = _text(block)
        # Each entry of the glossary stands alone, as a section does.
        term = block.select_one("td") if page.endswith("glossary") else None
        if term or block.name.startswith("h"):
            chapter = sections[0]["title"] if sections else text
            title = _text(term or block)
            sections.append({"page": page, "chapter": chapter, "title": title, "blocks": []})
        terms = block.select("strong, td:first-child")
        sections[-1]["blocks"].append(
            {
                "id": block.attrs.setdefault("id", f"p{number}"),
                "text": text,
                "terms": " ".join(map(_text, terms)),
            }
        )
    return sections


def _text(block: Tag) -> str:
    parts = block.select("td, th") if block.name == "tr" else [block]
    text = " · ".join(filter(None, (" ".join(part.get_text().split()) for part in parts)))
    return text.removesuffix("#") if block.select_one(".headerlink") else text
