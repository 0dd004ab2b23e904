"""How hard each rung is."""

from regretlab.bandit.ladder import RUNGS
from tests.matches import stand_in, win_rates


def main():
    print("| Rival | Match | Stand-in wins | Greedy wins |\n|---|---|---|---|")
    for rung in RUNGS:
        decent, greedy = win_rates(rung, [stand_in, "greedy"], 1000)
        terms = f"{rung.games} × {rung.settings.horizon} rounds, σ = {rung.settings.sigma:g}"
        margin = f", margin {rung.margin:g}" if rung.margin else ""
        print(f"| `{rung.settings.rival}` | {terms}{margin} | {decent:.0%} | {greedy:.0%} |")
