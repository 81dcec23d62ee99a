"""The manual's fenced blocks, and the files in hosts/ that give them their surroundings.

A line of a host that holds `SNIPPET page.md: some words` is replaced by the one block of that page
which has the host's language and holds those words.
"""
import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HOSTS = Path(__file__).resolve().parent / "hosts"
FENCE = re.compile(r"\s*(```+|~~~+)\s*(.*)")
MARK = re.compile(r"^.*SNIPPET (\S+): (.*)$", re.M)


class Failure(Exception):
    pass


@dataclass(frozen=True)
class Block:
    page: Path
    line: int
    language: str
    text: str

    def __str__(self):
        return f"{self.page.relative_to(ROOT)}:{self.line}"


def read_page(page):
    fence = None
    for number, line in enumerate(page.read_text(encoding="utf-8").splitlines(), 1):
        found = FENCE.match(line)
        if fence is None and found:
            (fence, language), first, text = found.groups(), number + 1, ""
        elif fence is not None and line.strip().startswith(fence):
            yield Block(page, first, language, text)
            fence = None
        elif fence is not None:
            text += line + "\n"
    if fence is not None:
        raise Failure(f"{page}:{first}: the block never ends")


def all_blocks(language=None):
    pages = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), ROOT / "web/README.md"])
    return [block for page in pages for block in read_page(page) if language in (None, block.language)]


def fill(host, paste=lambda block: block.text):
    """The host's text with its blocks in place, and those blocks."""
    blocks, used = all_blocks(host.suffix[1:]), []

    def replace(mark):
        page, words = mark.groups()
        found = [b for b in blocks if b.page in (ROOT / page, ROOT / "docs" / page) and words in b.text]
        if len(found) != 1:
            raise Failure(f"{host}: {len(found)} blocks of {page} hold '{words}', not one")
        used.append(found[0])
        return paste(found[0])

    return MARK.sub(replace, host.read_text(encoding="utf-8")), used


def hosts(language):
    return sorted(HOSTS.glob(f"*.{language}"))


def without_host(language):
    hosted = {block for host in hosts(language) for block in fill(host)[1]}
    return [block for block in all_blocks(language) if block not in hosted]
