"""A student's proofs as one document, in LaTeX or in Markdown."""

import hashlib
import re
from collections.abc import Callable, Iterator
from itertools import groupby, zip_longest
from pathlib import Path

from regretlab.notation.latex_text import as_latex, declarations
from regretlab.notation.prose import as_markdown
from regretlab.notation.sentences import Sentence
from regretlab.proofs.document import Document, Paragraph, Part, Step

_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage[margin=1in]{geometry}
\usepackage{amsmath,amssymb,iftex}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\emergencystretch=3em
\widowpenalty=10000 \clubpenalty=10000
% \step{indent}{formula}{reason}: a long formula wraps, and a reason with no room drops a line.
\newcommand{\step}[3]{{\par\parskip=7pt\lineskip=5pt\lineskiplimit=5pt\raggedright
  \interlinepenalty=10000
  \leftskip=#1\hangindent=2em\hangafter=1\parfillskip=0pt
  $\displaystyle #2$\nobreak\hfill\penalty50\hskip2em\null\nobreak\hfill
  \sbox0{\small #3}\ifdim\wd0>.8\linewidth\parbox[t]{.8\linewidth}{\small\raggedleft #3}%
  \else\usebox0\fi\par}}
% \chain{indent}{left side}{the rest}{reason} opens a chain; each \link{formula}{reason} lines up.
\newlength{\signs}
\newcommand{\link}[2]{\step{\signs}{{}#1}{#2}}
\newcommand{\chain}[4]{\settowidth{\signs}{$\displaystyle #2$}%
  \ifdim\signs>.3\linewidth\setlength{\signs}{\dimexpr#1+2em}\step{#1}{#2}{}\nopagebreak\link{#3}{#4}%
  \else\addtolength{\signs}{#1}\step{#1}{\hbox{$\displaystyle #2$}#3}{#4}\fi}"""
_KEPT_TOGETHER = 3
_UNFINISHED = "This part is not finished."
_STAMP = re.compile(rb"(?:%|<!--) Written by regretlab: (\w+)(?: -->)?\n\Z")


def latex(document: Document) -> str:
    """It needs only amsmath, amssymb, geometry and iftex."""
    author = rf"\\[6pt] {{\large {as_latex(document.author)}}}" if document.author else ""
    heading = rf"\begin{{center}} {{\LARGE {as_latex(document.title)}}}{author} \end{{center}}"
    body = [heading] if document.title else []
    for section in document.sections:
        body.append(rf"\section*{{{as_latex(section.number)}\quad {as_latex(section.title)}}}")
        body += map(_latex, section.about)
        for part in section.parts:
            body += [] if part is section.parts[0] else [r"\bigbreak"]
            body += _latex_part(part, is_alone=part.number == section.number)
    text = "\n\n".join(body)
    lines = [_PREAMBLE, *declarations(text), r"\begin{document}", "", text, "", r"\end{document}"]
    return _stamped("\n".join(lines) + "\n", "% {}")


def _latex_part(part: Part, *, is_alone: bool) -> Iterator[str]:
    statement = r"\par ".join(map(_latex, part.statement))
    number = "" if is_alone else rf"\textbf{{{as_latex(part.number)}}}\quad "
    yield rf"{number}{{\slshape {statement}\par}}\nopagebreak"
    is_in_a_chain = False
    for place, (item, below) in enumerate(zip_longest(part.body, part.body[1:]), 1):
        if isinstance(item, Paragraph):
            yield _latex(item.sentence)
            continue
        indent, reason = "4em" if item.goes_on else "2em", _latex(item.reason)
        rest = item.latex.removeprefix(item.left).strip()
        if item.is_a_link and is_in_a_chain:
            row = rf"\link{{{item.latex}}}{{{reason}}}"
        elif item.left and rest and isinstance(below, Step) and below.is_a_link:
            row, is_in_a_chain = rf"\chain{{{indent}}}{{{item.left}}}{{{rest}}}{{{reason}}}", True
        else:
            row, is_in_a_chain = rf"\step{{{indent}}}{{{item.latex}}}{{{reason}}}", False
        is_near_an_end = min(place, len(part.body) - place) < _KEPT_TOGETHER
        yield row + (r"\nopagebreak" if below and is_near_an_end else "")
    if part.conclusion:
        ending = _latex(part.conclusion, r"\displaystyle ")
        yield rf"\nopagebreak\medskip {{\raggedright {ending}\nobreak\hfill$\square$\par}}"
    if not part.is_finished:
        yield rf"\textbf{{{_UNFINISHED}}}"


def markdown(document: Document) -> str:
    body = [document.title and f"# {as_markdown(document.title)}", as_markdown(document.author)]
    for section in document.sections:
        body += [f"## {as_markdown(section.number)} {as_markdown(section.title)}"]
        body += map(_markdown, section.about)
        for part in section.parts:
            body += [f"### {as_markdown(part.number)}"] if part.number != section.number else []
            body += _markdown_part(part)
    return _stamped("\n\n".join(filter(None, body)) + "\n\n", "<!-- {} -->")


def _markdown_part(part: Part) -> Iterator[str]:
    yield from (f"> {_markdown(paragraph)}" for paragraph in part.statement)
    for are_steps, items in groupby(part.body, lambda item: isinstance(item, Step)):
        if are_steps:
            yield "| Step | Reason |\n|:--|:--|\n" + "\n".join(
                _table_row(item) for item in items if isinstance(item, Step)
            )
        else:
            yield from (_markdown(x.sentence) for x in items if isinstance(x, Paragraph))
    yield _markdown(part.conclusion)
    yield "" if part.is_finished else f"**{_UNFINISHED}**"


def _table_row(step: Step) -> str:
    indent = r"\qquad " if step.goes_on else ""
    formula = _markdown(((rf"\displaystyle {indent}{step.latex}", True),))
    return f"| {formula} | {_markdown(step.reason)} |"


def _latex(sentence: Sentence, style: str = "") -> str:
    return "".join(
        rf"\({style}{run}\)" if ours else _spaced(run, as_latex) for run, ours in sentence
    )


def _markdown(sentence: Sentence) -> str:
    """A bar would end a table's cell, and a < could open a tag."""
    signs = str.maketrans({"|": r"\vert ", "<": r"\lt ", ">": r"\gt "})
    return "".join(
        f"${run.translate(signs).strip()}$"
        if ours
        else _spaced(run, as_markdown).replace("|", r"\|")
        for run, ours in sentence
    )


def _spaced(run: str, escaped: Callable[[str], str]) -> str:
    return run.replace(run.strip(), escaped(run), 1) if run.strip() else run


WRITERS: dict[str, Callable[[Document], str]] = {".tex": latex, ".md": markdown}


def in_every_format(document: Document, stem: str) -> dict[Path, str]:
    return {Path(stem + suffix): write(document) for suffix, write in WRITERS.items()}


def _stamped(text: str, comment: str) -> str:
    return text + comment.format(f"Written by regretlab: {_digest(text.encode())}") + "\n"


def is_as_exported(data: bytes) -> bool:
    """Whether it is such a document and nobody has edited it, so that it may be replaced."""
    stamp = _STAMP.search(data)
    return bool(stamp and stamp[1].decode() == _digest(data[: stamp.start()]))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]
