"""The docs' examples run as written.

A page's blocks run in order, in one scratch folder. A block with `title="NAME"` is written to that
file. Each command of an `sh` block must succeed, and a `text` block straight after it is part of
what it prints, with `...` for anything left out. A `pycon` block is a doctest. A `bash` block is
for commands that cannot run here, such as a server's.
"""

import doctest
import re
import shlex

import pytest

from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_commands(block, upcard):
    """What the block prints. Its commands run in this process, which saves loading Numba again."""
    printed = ""
    for line in block.replace("\\\n", " ").splitlines():
        words, typed = shlex.split(line, comments=True), ""
        if "|" in words:
            (program, text, _), words = words[:3], words[3:]
            typed = {"echo": text + "\n", "printf": text.replace(r"\n", "\n")}[program]
        assert words[0] == "upcard", line
        assert "$" not in re.sub("'.*?'", "", line), f"a shell would change this: {line}"
        done = upcard(*words[1:], typed=typed.encode())
        assert done.status == 0, f"{line}\n{done.err}"
        printed += done.out
    return printed


def run_doctest(block, page, names):
    test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=LOOSELY).run(test, clear_globs=False).failed == 0
    names.update(test.globs)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, upcard, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, printed = {}, ""
    for language, title, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            (tmp_path / title).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / title).write_text(block, encoding="utf-8")
        elif language == "pycon":
            run_doctest(block, page, names)
        elif language == "text" and printed:
            shown = f"...{block.strip()}..."
            assert doctest.OutputChecker().check_output(shown, printed, LOOSELY), printed
        printed = run_commands(block, upcard) if language == "sh" else ""


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", prose):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
