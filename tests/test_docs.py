"""The examples in the manual are run, and its links followed."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.DOTALL | re.MULTILINE)
    return [block for page in PAGES for block in pattern.findall(page.read_text("utf-8"))]


@pytest.mark.parametrize("block", blocks("pycon"), ids=range(len(blocks("pycon"))))
def test_python_examples(block):
    example = doctest.DocTestParser().get_doctest(block, {}, "docs", None, 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("block", blocks("console"), ids=range(len(blocks("console"))))
def test_command_examples(block, regretlab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in block.splitlines():
        code, out, err = regretlab(*shlex.split(line.removeprefix("$ regretlab")))
        assert (code, err, bool(out)) == (0, "", True), line


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
