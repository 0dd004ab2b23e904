"""The levels, in order. Their ids name stored files, so they never change."""

from regretlab.duel import adversary, families
from regretlab.duel.level import Level, Seat
from regretlab.estimation import estimators
from regretlab.estimation.bounds import best_shrinkage, minimax
from regretlab.estimation.problem import BERNOULLI, BOUNDED_VARIANCE, Problem

_LINE, _UNIT = Problem(n=10), Problem(n=10, domain=(0, 1))
_ANY_SHAPE = Problem(n=25, model=BOUNDED_VARIANCE)
_COINS = Problem(n=16, model=BERNOULLI)
_FRIENDLY = 0.3

LEVELS = (
    Level(
        id="friendly-mean",
        title="Beat the sample mean",
        seat=Seat.STATISTICIAN,
        problem=_LINE,
        families=(estimators.shrink.family.starting_at(1),),
        friendly_mean=_FRIENDLY,
        window=(-1, 1),
        par=_LINE.v * _FRIENDLY**2 / (_LINE.v + _FRIENDLY**2),
        bars=(0.099, 0.06, 0.0475),
        brief="Estimate μ from ten noisy draws. Risk is your expected squared error. "
        "Here μ = 0.3: get your risk there below that of x̄, the mean of the draws.",
        hint="Lower α trades variance for bias. Look at both parts, and find where their sum "
        "is least at μ = 0.3.",
        lesson="Risk is bias² + variance, so a little bias can buy a lot of variance. But you "
        "tuned α to a μ that you were told. Look at what your curve does further out.",
    ),
    Level(
        id="real-line",
        title="The whole real line",
        seat=Seat.STATISTICIAN,
        problem=_LINE,
        families=(
            estimators.shrink.family.starting_at(0.8),
            families.clip(-3, 3, 0.1),
            estimators.hard.family,
            estimators.soft.family,
            estimators.hodges.family,
            estimators.median.family,
            families.formula("0.9x + 0.1"),
        ),
        par=_LINE.v,
        bars=(0.5, 0.15, 0.1),
        brief="An adversary will see your rule, and then pick μ anywhere on the real line. "
        "Your score is your worst miss. Keep it low.",
        hint="Wherever your rule leaves the diagonal for good, the adversary can run for ever. "
        "Which rule never leaves it?",
        lesson="Every dip below x̄'s flat line is paid for with a peak. No rule has a smaller "
        "maximum risk than x̄ here: it is minimax.",
    ),
    Level(
        id="adversary",
        title="Be the adversary",
        seat=Seat.ADVERSARY,
        problem=adversary.PROBLEM,
        par=1,
        bars=(0.7, 0.9, 0.97),
        brief="Change seats. You see the computer's rule but not its risk. You have three tries "
        "to find the μ that hurts it most.",
        hint="A rule hurts where its graph strays furthest from the diagonal, and just beside "
        "a jump, where noise sends it either way.",
        lesson="Any one μ is beaten by a rule that just says it. To move first, an adversary "
        "must draw μ at random from a prior.",
    ),
    Level(
        id="one-knob",
        title="One knob on [0, 1]",
        seat=Seat.STATISTICIAN,
        problem=_UNIT,
        families=(estimators.shrink.family.starting_at(1),),
        par=_UNIT.v * best_shrinkage(_UNIT.v),
        bars=(0.099, 0.093, 0.091),
        brief="The adversary is fenced in: μ lies in [0, 1]. With α alone, get your worst miss "
        "below x̄'s.",
        hint="The worst μ is always 1, where the risk is (1 − α)² + α²v and v = 0.1. "
        "Set its derivative to 0.",
        lesson="With the bias capped, shrinking pays: the best α is 1/(1 + v). That is the best "
        "of this family only. Other rules do far better.",
    ),
    Level(
        id="any-rule",
        title="Any rule on [0, 1]",
        seat=Seat.STATISTICIAN,
        problem=_UNIT,
        families=(
            estimators.shrink.family.starting_at(0.91),
            families.clip(-0.5, 1.5, 0.01),
            families.towards(0, 1),
            families.s_curve(0.5),
            families.formula("max(0.9x, 0)"),
        ),
        handles=5,
        par=minimax(_UNIT).floor,
        bars=(0.081, 0.0715, 0.06),
        brief="The same fence, and now you may draw any rule. It turns x̄, the average of ten "
        "noisy draws, into a guess at μ.",
        hint="Never answer outside [0, 1]. Shrink towards the middle, not towards 0. Then bend: "
        "aim for the same risk at both ends and in the middle.",
        lesson="The best α gives 0.0909, clipping 0.0809 and the best straight line 0.0714. "
        "The minimax rule is an S-curve whose risk peaks equally at 0, ½ and 1.",
    ),
    Level(
        id="raise-the-floor",
        title="Raise the floor",
        seat=Seat.PRIOR,
        problem=_LINE,
        families=(
            families.atoms(-2, 2, 0.05, (-0.5, 50), (0.5, 50), (1, 0), (-1, 0)),
            families.BETA_PRIOR,
            families.NORMAL_PRIOR,
        ),
        par=0.999,
        bars=(0.5, 0.9, 0.999),
        brief="No rule's maximum risk is below the best reply's average under your prior: a floor. "
        "x̄'s maximum risk is a ceiling on the best. Raise your floor to meet it.",
        hint="Atoms far apart are easy to tell apart. You want a prior that tells the computer "
        "next to nothing: smooth, and wide.",
        lesson="N(ν, τ²) gives the floor 1/(1/τ² + 1/v), which rises to v as τ grows. No one "
        "prior gets there, yet together they prove x̄ minimax.",
    ),
    Level(
        id="any-distribution",
        title="Any distribution",
        seat=Seat.STATISTICIAN,
        problem=_ANY_SHAPE,
        families=(estimators.median.family, estimators.affine.family.starting_at(0.9, 0.2)),
        par=_ANY_SHAPE.v,
        bars=(0.08, 0.05, 0.04),
        brief="Now the adversary picks μ and also the distribution: any one with variance at "
        "most σ². Is the robust median the safe choice?",
        hint="The median of a skewed distribution is not its mean, however many draws you take. "
        "Which rule's risk depends on the variance alone?",
        lesson="x̄ has risk at most σ²/n under every such distribution. Normal data are among "
        "them, and their floor is σ²/n already. So x̄ is minimax here too.",
    ),
    Level(
        id="coins",
        title="Flatten the curve",
        seat=Seat.STATISTICIAN,
        problem=_COINS,
        families=(estimators.beta_bayes.family,),
        handles=5,
        par=minimax(_COINS).floor,
        bars=(0.015, 0.011, 0.01),
        brief="Sixteen flips of a coin show k heads, and μ is its chance of heads. x̄ = k/n is at "
        "its worst on a fair coin. Give the adversary nothing to aim at.",
        hint="Equal a and b press the middle of the curve down and lift its ends. Stop when it "
        "is level.",
        lesson="At a = b = √n/2 the risk is constant. A Bayes rule with constant risk is "
        "minimax: its average, the floor, is its maximum, the ceiling.",
    ),
    Level(
        id="close-the-gap",
        title="Close the gap",
        seat=Seat.PRIOR,
        problem=Problem(n=1, domain=(-2, 2)),
        families=(
            families.atoms(-2, 2, 0.05, (-1, 50), (1, 50), (0, 0), (0.5, 0)),
            families.BETA_PRIOR,
            families.NORMAL_PRIOR,
        ),
        par=1,
        bars=(0.7, 0.9, 0.99),
        brief="One draw, and μ in [−2, 2]. Your prior sets the floor, and the reply to it sets "
        "the ceiling. Make them meet.",
        hint="Put weight where the reply's risk is highest, until no peak stands above the "
        "rest. Start with the two ends.",
        lesson="The least favourable prior sits only on the peaks of its own reply's risk. Then "
        "average and maximum agree, and that reply is the minimax rule.",
    ),
    Level(
        id="last-bout",
        title="The last bout",
        seat=Seat.BOTH,
        problem=Problem(n=27, domain=(0, 1)),
        handles=7,
        par=1,
        bars=(0.8, 0.9, 0.95),
        brief="First draw a rule: its worst miss is your ceiling. Then the strikes that you took "
        "become a prior, and you raise its floor to meet the ceiling.",
        hint="Lean towards the last strike, but a little less each time. Then put the prior's "
        "weight where the reply's risk is highest.",
        lesson="The adversary's strikes were the least favourable prior all along. Your floor "
        "proves that no rule can beat yours by much.",
    ),
)
