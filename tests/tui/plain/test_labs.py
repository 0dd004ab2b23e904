"""Line mode shows of a lab what the screen shows, and leaves a student's text as it is."""

from pathlib import Path

import pytest

SAMPLES = 'kind = "samples", n = 4, sigma = 1, mu = 0, reach = 2'
RULE = 'kind = "rule", rule = "mean", n = 4, sigma = 1'
PRIOR = 'kind = "prior", prior = "normal:0,1", n = 4, sigma = 1'
ETC = 'kind = "etc", view = "gaps", N = 5, gap = 0.5, T = 100, sigma = 1'
FORMULA = 'kind = "formula"\nsymbols = { sigma = [1, 2], N = [2, 9] }\nanswer = "sigma**2/N**3"'


@pytest.fixture
def said(plain):
    def at(fields, *lines):
        step = f'[[step]]\nid = "a"\ntext = "Look **here**."\n{fields}'
        Path("own.toml").write_text(f'id = "own"\ntitle = "Own"\nminutes = 1\n{step}')
        return plain("lab run own.toml", lines)

    return at


def test_a_hidden_caption_does_not_give_the_answer_away(plain):
    assert "No floor" not in plain("lab run ceiling-and-floor", ["step 6", "chart"])


@pytest.mark.parametrize("shown", [True, False])
@pytest.mark.parametrize(
    ("scene", "switch", "words"),
    [
        (SAMPLES, "caption", "Risk 0.25."),
        (RULE, "caption", "Maximum risk"),
        (f"{RULE}, at = 0", "caption", "Your risk there"),
        (f'{RULE}, prior = "normal:0,1"', "caption", "Your average risk"),
        (PRIOR, "caption", "The best reply"),
        (PRIOR, "gauge", "% proved"),
        (ETC, "caption", "At this gap"),
    ],
)
def test_what_a_lab_hides_on_screen_is_not_said(said, scene, switch, words, shown):
    show = f"{{ {scene}, {switch} = {str(shown).lower()} }}"
    assert (words in said(f'kind = "text"\nshow = {show}', "chart")) == shown


def test_a_hidden_caption_stays_hidden_when_a_slider_moves_and_in_the_notebook(said):
    show = 'show = { kind = "rule", rule = "mean", sigma = 1, caption = false }'
    sliders = "sliders.n = { low = 1, high = 9, start = 4, step = 1 }"
    assert "Maximum risk" not in said(f'kind = "text"\n{show}\n{sliders}', 5, "", "notebook")
    assert "Maximum risk" not in Path("own-notebook.md").read_text("utf-8")


def test_a_message_that_opens_with_a_symbol_keeps_it(said):
    assert "Not read: φ is the normal density" in said('kind = "number"\nanswer = 1', "φ(1)")


def test_an_answer_is_repeated_as_it_was_typed(said):
    assert "You answered: 2*sigma**2/N**2" in said(FORMULA, "2*sigma**2/N**2", "repeat")


@pytest.mark.parametrize("line", ["a**2 + b**2 +", "step a**2 + b**2 +"])
def test_a_refusal_quotes_what_was_typed(said, line):
    assert "'a**2 + b**2 +'" in said('kind = "number"\nanswer = 1', line)


def test_an_authors_stars_are_bold_in_prose_and_powers_in_a_key(said):
    out = said(FORMULA, "hint")
    assert "Look here." in out
    assert "The answer is sigma^2/N^3" in out
