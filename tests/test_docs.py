"""The examples in the manual are run, and its links followed."""

import doctest
import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest

from regretlab.labs import check_lab
from tests import screenshots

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


def test_the_example_lab_is_sound():
    assert [check_lab(block) for block in blocks("toml")] == [[]]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    for page in PAGES:
        for target, anchor in re.findall(
            r"\]\((?!https?:)([^)#]*)#?(.*?)\)", page.read_text("utf-8")
        ):
            path = page.parent / target if target else page
            assert path.exists(), f"{page.name}: {target}"
            assert not anchor or anchor in anchors(path), f"{page.name}: {target}#{anchor}"


@pytest.mark.exhaustive
@pytest.mark.anyio
async def test_the_readmes_pictures_can_be_redrawn(tmp_path):
    await screenshots.main(tmp_path)
    shown = {"tour": "played 1,000 times", "bout": "It strikes", "proof": "bias² + variance"}
    for name, words in shown.items():
        picture = ElementTree.parse(tmp_path / f"{name}.svg").getroot()
        assert words in " ".join(picture.itertext()).replace("\xa0", " ")
