"""The levels about guessing a mean. Their ids name stored files, so they never change."""

from regretlab.duel import adversary, families
from regretlab.duel.chips import ChipsLevel
from regretlab.duel.estimation_level import EstimationLevel, Seat
from regretlab.estimation import estimators
from regretlab.estimation.bounds import best_shrinkage, minimax
from regretlab.estimation.problem import BERNOULLI, BOUNDED_VARIANCE, Problem
from regretlab.sliders import Slider

_OUT_OF_TEN = Problem(n=3, sigma=6, domain=(0, 10))
_LINE, _UNIT = Problem(n=10), Problem(n=10, domain=(0, 1))
_ANY_SHAPE = Problem(n=25, model=BOUNDED_VARIANCE)
_COINS = Problem(n=16, model=BERNOULLI)
_FRIENDLY = 0.3
_THRESHOLD = Slider.even("threshold T", 0.05, 3, 0.05, 0.5)  # at 0 it would be x̄, the answer

BY_HAND = EstimationLevel(
    id="by-hand",
    title="Guess by hand",
    seat=Seat.BY_HAND,
    problem=_OUT_OF_TEN,
    handles=5,
    par=minimax(_OUT_OF_TEN).floor,
    bars=(8.5, 7.2, 6.8),
    brief="A number μ is hidden somewhere from 0 to 10. You see three very noisy draws of it. "
    "Each is as likely to be too high as too low. Guess μ.",
    hint="μ is never below 0 or above 10. If your guesses scatter, pull them a little towards "
    "the middle; if they land to one side, lean towards the strike.",
    lesson="Any habit of guessing is a rule, and is as good as its weakest spot. Mend one spot, "
    "and the adversary moves to the next.",
    always_teaches=True,
)
FRIENDLY_MEAN = EstimationLevel(
    id="friendly-mean",
    title="Beat the sample mean",
    seat=Seat.STATISTICIAN,
    problem=_LINE,
    families=(families.stepping(estimators.shrink.family, Slider.even("α", 0, 1.2, 0.04, 1)),),
    friendly_mean=_FRIENDLY,
    window=(-1, 1),
    par=_LINE.v * _FRIENDLY**2 / (_LINE.v + _FRIENDLY**2),
    bars=(0.099, 0.06, 0.0475),
    brief="Risk has two parts: bias², from leaning, and variance, from scatter. With no adversary "
    "and μ = 0.3, pull x̄ towards 0 until your risk there is least.",
    hint="Lower α trades variance for bias. Look at both parts, and find where their sum "
    "is least at μ = 0.3.",
    lesson="A little bias can buy a lot of variance. But here you were told μ. "
    "Far enough from 0, any α below 1 does worse than x̄.",
    always_teaches=True,
)
ONE_KNOB = EstimationLevel(
    id="one-knob",
    title="One knob on [0, 1]",
    seat=Seat.STATISTICIAN,
    problem=_UNIT,
    families=(estimators.shrink.family.starting_at(1),),
    par=_UNIT.v * best_shrinkage(_UNIT.v),
    bars=(0.099, 0.093, 0.091),
    brief="The same knob, but the adversary is back, and picks μ from 0 to 1. How much bias can "
    "you still afford? Get your worst miss below x̄'s, which is 0.1.",
    hint="The worst μ is always 1, where the risk is (1 − α)² + 0.1α². Only a little pull pays.",
    lesson="A pull still pays, but only a small one, since it leans away from μ = 1. One knob "
    "cannot guard both ends.",
    always_teaches=True,
)
ANY_RULE = EstimationLevel(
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
    brief="One knob got no lower than 0.0909. Now draw any rule for the same problem, and guard "
    "both ends and the middle at once.",
    hint="Never answer outside [0, 1]. Shrink towards the middle, not towards 0. Then bend: "
    "aim for the same risk at both ends and in the middle.",
    lesson="The rule whose maximum risk is least is called minimax. Here it is an S-curve, and its "
    "risk peaks equally at 0, ½ and 1.",
    twin="bout-n10-sd1-0-to-1",
    always_teaches=True,
)
ADVERSARY = EstimationLevel(
    id="adversary",
    title="Be the adversary",
    seat=Seat.ADVERSARY,
    problem=adversary.PROBLEM,
    par=1,
    bars=(0.7, 0.9, 0.97),
    brief="You know now where rules get struck. Change seats: you see the computer's rule but not "
    "its risk, and have three tries to find the μ that hurts it most.",
    hint="A rule hurts where its graph strays furthest from the diagonal, and just beside "
    "a jump, where noise sends it either way.",
    lesson="Any one μ is beaten by a rule that just says it. An adversary who moves first must "
    "leave μ to chance.",
    always_teaches=True,
)
CHIPS = ChipsLevel(
    id="chips",
    title="Ten chips",
    ruled_in=ANY_RULE,
    par=minimax(_UNIT).floor,
    bars=(0.052, 0.0545, 0.0565),
    brief="Put ten chips on values of μ. One, picked at random, will be the true μ. The computer "
    "sees your chips, then noisy draws of μ, and guesses. Make it miss.",
    hint="Chips far apart are easy to tell apart, and chips close together are easy to guess. "
    "Move a chip from where it misses least to where it misses most.",
    lesson="Chips like these are called a prior, and the miss that they force is a floor: no "
    "rule's worst miss can be lower.",
    always_teaches=True,
)
CLOSE_THE_GAP = EstimationLevel(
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
    brief="Each atom is a stack of chips. The computer replies with its best rule, whose average "
    "miss is a floor and whose worst is a ceiling. Make them meet.",
    hint="Put weight where the reply's risk is highest, until no peak stands above the "
    "rest. Start with the two ends.",
    lesson="The least favourable prior sits only on the peaks of its own reply's risk. Then "
    "average and maximum agree, and that reply is the minimax rule.",
)
COINS = EstimationLevel(
    id="coins",
    title="Flatten the curve",
    seat=Seat.STATISTICIAN,
    problem=_COINS,
    families=(estimators.beta_bayes.family,),
    handles=5,
    par=minimax(_COINS).floor,
    bars=(0.015, 0.011, 0.01),
    brief="Floor met ceiling when the peaks were level. Now 16 flips show k heads, μ is the chance "
    "of heads, and x̄ = k/n. Give the adversary nothing to aim at.",
    hint="Equal a and b press the middle of the curve down and lift its ends. Stop when it "
    "is level.",
    lesson="At a = b = √n/2 the risk is level. This rule is also a prior's best reply, so its "
    "average, the floor, is its maximum, the ceiling. It is minimax.",
    twin="bout-coins-16",
)
REAL_LINE = EstimationLevel(
    id="real-line",
    title="The whole real line",
    seat=Seat.STATISTICIAN,
    problem=_LINE,
    families=(
        estimators.shrink.family.starting_at(0.8),
        families.clip(-3, 3, 0.1),
        families.stepping(estimators.hard.family, _THRESHOLD),
        families.stepping(estimators.soft.family, _THRESHOLD),
        estimators.hodges.family,
        estimators.median.family,
        families.formula("0.9x + 0.1"),
    ),
    par=_LINE.v,
    bars=(0.5, 0.15, 0.1),
    brief="Take the fence away: the adversary may pick any μ at all. Does a pull still pay? "
    "Look for a rule whose risk is level.",
    hint="Wherever your rule leaves the diagonal for good, the adversary can run for ever. "
    "Which rule never leaves it?",
    lesson="With no fence, every dip below x̄'s level line is paid for with a peak. One more "
    "round: what if the draws need not be normal?",
)
ANY_DISTRIBUTION = EstimationLevel(
    id="any-distribution",
    title="Any distribution",
    seat=Seat.STATISTICIAN,
    problem=_ANY_SHAPE,
    families=(estimators.median.family, estimators.affine.family.starting_at(0.9, 0.2)),
    par=_ANY_SHAPE.v,
    bars=(0.08, 0.05, 0.04),
    brief="Now the adversary picks μ and also the shape of the noise: any with variance at "
    "most σ². Is the median, the middle draw, the safe choice?",
    hint="The median of a skewed distribution is not its mean, however many draws you take. "
    "Which rule's risk depends on the variance alone?",
    lesson="x̄ again: its risk is at most σ²/n whatever the shape. Normal draws are one such "
    "shape, so a floor of σ²/n for them would settle both rounds.",
)
RAISE_THE_FLOOR = EstimationLevel(
    id="raise-the-floor",
    title="Raise the floor",
    seat=Seat.PRIOR,
    problem=_LINE,
    families=(
        families.atoms(-2, 2, 0.05, (-0.5, 50), (0.5, 50), (1, 0), (-1, 0)),
        families.BETA_PRIOR,
        families.NARROW_NORMAL_PRIOR,
        families.TYPED_NORMAL_PRIOR,
    ),
    par=0.999,
    bars=(0.5, 0.9, 0.999),
    brief="On the whole line you found nothing better than x̄, whose 0.1 is the ceiling. Prove that "
    "there is nothing: find a prior whose floor comes up to it.",
    hint="Atoms far apart are easy to tell apart. You want a prior that tells the computer next to "
    "nothing: smooth, and wider than any slider goes.",
    lesson="N(ν, τ²) gives the floor 1/(1/τ² + n/σ²), which rises to σ²/n as τ grows. No one "
    "prior gets there, yet together they prove x̄ minimax.",
)
BOTH_SEATS = EstimationLevel(
    id="last-bout",
    title="Both seats",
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
)
