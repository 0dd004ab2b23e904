"""What a release offers is kept for good. Add to these lists; never change or remove an entry."""

import inspect
import json
import re
from importlib import import_module
from pathlib import Path
from typing import get_args

import pytest
import typer

from regretlab import bandit, estimation
from regretlab.labs.functions import ENGINE
from regretlab.labs.scenes import Scene
from regretlab_tui.commands.parser import _parser
from tests.support import played

DOCS = Path(__file__).parents[1] / "docs"

# A class that only the engine makes has no signature here.
EXPORTS = {
    "regretlab": {"InputError": None, "parse_number": "(text)"},
    "regretlab.bandit": {
        **dict.fromkeys(["BestExplore", "Debrief", "Dice", "Grading", "Ledger"]),
        **dict.fromkeys(["Outcome", "RegretEstimate", "View"]),
        "Etc": "(*, explore, horizon, sigma)",
        "Game": "(settings=None)",
        "Settings": "(*, horizon=50, sigma=0.5, rival='etc', seed=None, means=None)",
        "best_explore": "(*, horizon, sigma, gap=None)",
        "estimate_regret": "(view)",
        "grade": "(debriefs)",
        "simulate": "(policies, *, horizon, runs, means=None, prior=None, arms=None, "
        "sigma=1, seed=None, jobs=None)",
    },
    "regretlab.estimation": {
        **dict.fromkeys(["MaxRisk", "Minimax", "Risk", "SimulatedRisk"]),
        "Problem": "(*, n, model='normal', sigma=None, domain=None)",
        "average_risk": "(estimator, problem, prior)",
        "bayes_risk": "(problem, prior)",
        "max_risk": "(estimator, problem)",
        "minimax": "(problem)",
        "risk": "(estimator, problem, mu)",
        "sample_size": "(*, epsilon, delta, sigma=1)",
        "sample_size_bound": "(*, epsilon, delta, sigma=1)",
        "simulated_risk": "(estimator, problem, mu, *, runs=20000, seed=None)",
        "tail_bound": "(*, epsilon, n, sigma=1)",
        "tail_probability": "(*, epsilon, n, sigma=1)",
    },
    "regretlab.labs": {"check_lab": "(text)"},
    "regretlab.classroom": {},
    "regretlab.course": {},
}

FLAGS = {
    "play": "--seed --horizon --sigma --means --rival --resume --moves --save --figure --json",
    "match": "--seed --deals --horizon --sigma --rival --resume --moves --json",
    "tour": "--table --seed --moves --json",
    "serve": "--host --port --data --players",
    "review": "--figure --json",
    "puzzles": "--seed --count --json",
    "duel": "",
    "risk": "--n --model --sigma --domain --at --prior --figure --json",
    "minimax": "--n --model --sigma --domain --prior --json",
    "tail": "--epsilon --sigma --n --delta --figure --json",
    "etc": "--horizon --sigma --explore --lead --gap --figure --json",
    "simulate": "--policy --horizon --runs --means --prior --arms --sigma --seed --jobs --out "
    "--figure --json",
    "arena": "--policy",
    "lab list": "--json",
    "derive": "--json",
    "proof list": "--json",
    "proof run": "",
    "proof try": "--json",
    "proof export": "--json --name --out",
    "proof new": "",
    "proof check": "",
    "lab run": "",
    "lab new": "",
    "lab check": "",
    "class new": "",
    "class join": "--id --name",
    "class hand-in": "--id --name --out",
    "class grade": "--out --roster --same --feedback --marks --json",
    "class pack": "--out --no-answers",
    "class debrief": "--json",
}

JSON_KEYS = {
    "play --moves 1212": "horizon sigma means seed practice par you rival "
    + " ".join(
        f"{side}.{key}"
        for side in ("you", "rival")
        for key in (
            *("arms", "rewards", "total_reward", "average_regret", "total_pseudo_regret"),
            *("losses", "mistakes", "luck"),
        )
    )
    + " rival.policy",
    "risk median --n 5 --model bounded-variance --at 0 --prior normal:0,1": "max_risk worst_mean "
    "max_risk_exact searched max_risk_is_ceiling risk bias variance average_risk shape",
    "minimax --n 5 --prior normal:0,1": "floor ceiling bayes_risk prior_in_domain",
    "tail --epsilon 0.1 --n 5 --delta 0.1": "exact bound n_exact n_bound",
    "etc --horizon 99 --gap 0.2": "explore uniform_bound worst_gap worst_average_regret "
    "average_regret gap_bound best_explore best_explore.bound best_explore.minimax "
    "best_explore.known_gap",
    "simulate --policy ucb --means 0,1 --horizon 9 --runs 9": "seed policies policies.policy "
    "policies.total_regret policies.standard_error policies.best_arm_share policies.excess "
    "policies.excess_error",
    "puzzles --count 1": "seed puzzles puzzles.horizon puzzles.sigma puzzles.arms puzzles.rewards "
    "puzzles.best_arm puzzles.loss",
    "proof list": "proofs proofs.id proofs.title proofs.minutes",
    "lab list": "labs labs.id labs.title labs.minutes",
}
JSON_KEYS["match --moves 1212,2121"] = "deals margin winner seed " + " ".join(
    f"deals.{key}" for key in JSON_KEYS["play --moves 1212"].split()
)


def plain_signature(function):
    found = inspect.signature(function)
    bare = [one.replace(annotation=one.empty) for one in found.parameters.values()]
    return str(found.replace(parameters=bare, return_annotation=found.empty))


@pytest.mark.parametrize("package", EXPORTS)
def test_exports_and_their_signatures(package):
    module, pinned = import_module(package), EXPORTS[package]
    assert sorted(module.__all__) == sorted(pinned)
    for name, signature in pinned.items():
        if signature:
            assert plain_signature(getattr(module, name)) == signature, name


def test_documented_attributes():
    game, seen = played("1212"), []
    view, debrief = game.view(), game.debrief()
    estimate, (grading,) = bandit.estimate_regret(view), bandit.grade([debrief])
    (outcome,) = bandit.simulate(
        [lambda *given: seen.extend(given) or 0], means=(0, 1), horizon=3, runs=2
    )
    problem = estimation.Problem(n=4)
    offered = [
        (game, "pull commit view hint xray debrief to_json from_json"),
        (game, "settings played finished practice"),
        (game.settings, "horizon sigma rival seed means"),
        (view, "horizon sigma played arms rewards total_reward"),
        (view.arm(1), "pulls rewards mean interval"),
        (estimate, "ahead level behind you rival"),
        (estimate.you, "rounds values low high per_round"),
        (debrief, "settings seed practice means gap better_arm margin you rival"),
        (debrief.you, "arms rewards total_reward average_regret total_pseudo_regret pseudo_regret"),
        (grading, "par you rival"),
        (grading.you, "losses mistakes luck total_regret"),
        (etc := bandit.Etc(explore=1, horizon=9, sigma=1), "average_regret exploring_cost"),
        (etc, "committing_cost wrong_probability regret_sd gap_bound uniform_bound worst_gap"),
        (etc, "worst_average_regret"),
        (bandit.best_explore(horizon=9, sigma=1), "bound minimax known_gap"),
        (outcome, "policy total_regret standard_error excess excess_error rounds regret"),
        (outcome, "regret_error best_arm_share best_arm_share_error"),
        (seen[0], "horizon sigma arms runs played pulls totals"),
        (type(seen[0]), "means"),
        (seen[1], "uniform normal"),
        (problem, "n model sigma domain"),
        (estimation.risk("mean", problem, 0), "risk bias variance"),
        (estimation.max_risk("mean", problem), "value worst_mean exact searched is_ceiling"),
        (estimation.minimax(problem), "floor ceiling"),
    ]
    gone = [name for value, names in offered for name in names.split() if not hasattr(value, name)]
    assert gone == []


def flags_of(command, path=""):
    if not hasattr(command, "commands"):
        names = [name for one in command.params for name in one.opts if name.startswith("--")]
        return {path.strip(): set(names)}
    return {
        name: flags
        for word, inner in command.commands.items()
        for name, flags in flags_of(inner, f"{path} {word}").items()
    }


def test_commands_and_their_flags():
    found = flags_of(typer.main.get_command(_parser(["--help"])))
    assert found == {name: set(flags.split()) for name, flags in FLAGS.items()}


def keys_of(value, path=""):
    if isinstance(value, list):
        return {key for item in value for key in keys_of(item, path)}
    pairs = value.items() if isinstance(value, dict) else ()
    return {
        key for name, inner in pairs for key in (path + name, *keys_of(inner, f"{path}{name}."))
    }


@pytest.mark.parametrize("command", JSON_KEYS)
def test_json_keys(command, regretlab):
    _, out, _ = regretlab(*command.split(), "--json")
    assert keys_of(json.loads(out)) == set(JSON_KEYS[command].split())


def test_a_lab_has_just_the_documented_functions_and_quantities():
    page = (DOCS / "labs.md").read_text("utf-8")
    documented = re.findall(r"`(\w+\(.*?\))`", page.partition("## Formulas")[2])
    assert sorted(documented) == sorted(name + plain_signature(f) for name, f in ENGINE.items())
    for scene in get_args(Scene):
        row = re.search(rf"^\| `{scene.__struct_config__.tag}` \|.*", page, re.MULTILINE)[0]
        quantities = re.findall(r"(?<!with )`(\w+)`", row.split(" | ")[-1])
        assert sorted(quantities) == sorted(scene.QUANTITIES)
