from types import SimpleNamespace

import pytest

from regretlab import errors
from regretlab_tui.ui.phrases import capitalised, sentence


@pytest.mark.parametrize(
    "text",
    [
        "φ is the normal density",
        "σ must be a number",
        "n must be a whole number",
        "a must be positive",
        "a = 2 is too large",
        "sigma is not known here",
        "sqrt takes one argument",
        "exp(x) is too large",
        "gap = 2 is too wide",
        "x̄ is the mean",
        "week.toml: no such file",
        "",
    ],
)
def test_mathematics_and_names_keep_their_case(text):
    assert capitalised(text) == text


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("the σ of n draws", "The σ of n draws."),
        ("a mean must be a number", "A mean must be a number."),
        ("half-width runs from 1", "Half-width runs from 1."),
        ("played: yes", "Played: yes."),
        ("which arm?", "Which arm?"),
    ],
)
def test_a_sentence_gains_a_capital_and_one_stop(text, said):
    assert sentence(text) == said


@pytest.mark.parametrize(
    ("system", "spelled"), [("posix", "a.toml 'my week' 1=01"), ("nt", 'a.toml "my week" "1=01"')]
)
def test_a_printed_command_is_quoted_for_this_systems_shell(monkeypatch, system, spelled):
    monkeypatch.setattr(errors, "os", SimpleNamespace(name=system))
    assert errors.shell_words("a.toml", "my week", "1=01") == spelled
