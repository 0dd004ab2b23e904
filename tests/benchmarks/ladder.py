"""How hard each rung is."""

from regretlab.bandit.modes.ladder import RUNGS
from tests.matches import MODEL_PLAYERS, one_key, win_rates


def main():
    print("| Rival | Deals × rounds | Steady | Keen | Careless | Mean | One key |")
    for rung in RUNGS:
        *models, held = win_rates(rung, [*MODEL_PLAYERS, one_key], 5000)
        margin = f", margin {rung.margin:g}" if rung.margin else ""
        rates = " | ".join(f"{rate:.0%}" for rate in (*models, sum(models) / len(models), held))
        terms = f"{rung.games} × {rung.settings.horizon}{margin}"
        print(f"| `{rung.settings.rival}` | {terms} | {rates} |")
