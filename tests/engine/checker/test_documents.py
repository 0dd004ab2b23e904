"""A student's own LaTeX or Markdown, checked row by row."""

import re
from pathlib import Path

import pytest

from regretlab import InputError
from regretlab.checker.documents import derive_document
from regretlab.checker.settings import SETTINGS
from regretlab.notation.displays import pasted_lines

HOMEWORK = (Path(__file__).parent / "homework.tex").read_text("utf-8")


def verdicts(text, *, markdown=False):
    rows = derive_document(SETTINGS["mean"], text, markdown=markdown)
    return [(number, line.outcome.verdict) for number, line in rows]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_each_row_has_the_verdict_that_the_comment_on_its_line_gives(ending):
    comments = (re.search(r"% (\w+)$", line) for line in HOMEWORK.splitlines())
    expected = [(number, comment[1]) for number, comment in enumerate(comments, 1) if comment]
    assert verdicts(HOMEWORK.replace("\n", ending)) == expected


def test_markdown_has_dollars_and_fences_and_its_code_is_skipped():
    text = """# 50% done, `$$ 1 = 2 $$`
> $$
> \\begin{aligned} E[\\bar X] &= \\mu \\\\
> &= 2\\mu \\end{aligned}
> $$
```python
print("$$ 1 = 2 $$")
```
```math
\\bar X \\sim N(\\mu, \\sigma^2/n)
```
"""
    assert verdicts(text, markdown=True) == [(3, "holds"), (4, "fails"), (10, "holds")]


def test_a_wrong_derivative_is_not_hidden_by_setting_it_to_zero():
    text = r"Set \[ \frac{d}{d\alpha} (\alpha^2 - \alpha) = \alpha - 1 = 0 \]"
    assert verdicts(text) == [(1, "fails")]


def test_a_command_means_what_it_was_last_defined_as():
    text = r"\def\x{1} \[ \x = 1 \] \renewcommand{\x}{2} \[ \x = 1 \]"
    assert verdicts(text) == [(1, "holds"), (1, "fails")]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("\\def\\a{\\a}\n\\[ \\a \\]", r"line 2: \a is too large"),
        (
            "\\def\\a#1{#1#1#1#1#1#1#1#1#1}\n\\[ \\a{\\a{\\a{\\a{\\a{\\a{\\a{x}}}}}}} \\]",
            "too large",
        ),
        ("\n\n\\begin{align} 1 = 1", r"line 3: \begin{align} is not closed"),
        ("\\newcommand{\\a}{x", "line 1: a command lacks its argument"),
        ("\\begin{document} $1 = 1$", "no displayed mathematics"),
        ("\\[ 1 = 1 \\]" * 501, "500 displayed rows"),
        ("x" * 200_001, "200,000 characters"),
    ],
    ids=range(7),
)
def test_a_document_past_a_limit_is_refused_with_its_cause(text, says):
    with pytest.raises(InputError, match=re.escape(says)):
        verdicts(text)


@pytest.mark.parametrize("wrapper", ["\\begin{{align*}}\n{}\n\\end{{align*}}", "{}"])
def test_a_pasted_block_is_cut_at_its_rows(wrapper):
    block = wrapper.format("a &= b % why\n + c \\\\\n &= d")
    assert pasted_lines(block) == ["a &= b + c \\\\", "&= d", ""]


def test_pasted_lines_that_are_not_latex_stay_as_they_are():
    assert pasted_lines("xbar ~ N(0, 1)\r\n= 50% x") == ["xbar ~ N(0, 1)", "= 50% x"]
