"""Runs the examples in the README and the manual, each page from top to bottom in a folder of its own."""

import doctest
import re
import shlex

import pytest
from support import ROOT, read, run, write

import chainmark
from chainmark.generator.bank import keys
from chainmark.grader.kinds import KINDS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", [page for page in PAGES if "```" in read(page)], ids=lambda page: page.name)
def test_the_examples_run(page):
    for language, name, text in re.findall(r"```(\w+)(?: file=(\S+))?\n(.*?)```", read(page), re.S):
        if name:
            write(name, text)
        if language == "yaml":
            assert chainmark.load_bank(name).questions
        elif language == "pycon":
            assert (
                not doctest.DocTestRunner()
                .run(doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0))
                .failed
            )
        elif language == "console":
            for command, *shown in map(str.splitlines, text.split("$ chainmark ")[1:]):
                result = run(*shlex.split(command))
                assert result.exit_code == 0 and all(line in result.stdout for line in shown), result.output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    targets = re.findall(r'\]\((?!http)([^)#]+)|src="([^"]+)"', read(page))
    assert all((page.parent / "".join(target)).exists() for target in targets)


def test_the_manual_lists_every_kind_key_and_bank():
    for ask, kind in KINDS.items():
        [row] = re.findall(rf"^\| `{ask}` \| {kind.marks} \|.*", read(ROOT / "docs/kinds.md"), re.M)
        assert all(f"`{option}`" in row for option in kind.options)
    undocumented = {
        key for key in keys.BANK | keys.QUESTION | keys.PART if f"`{key}`" not in read(ROOT / "docs/writing-a-bank.md")
    }
    assert undocumented == {"questions"}
    assert all(f"`{name}`" in read(ROOT / "docs/setting-work.md") for name in chainmark.bank_names())
    assert f"{len(chainmark.load_bank('all').questions)} built-in questions" in read(PAGES[0])
