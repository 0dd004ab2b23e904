"""What a step can show. A scene's settings give a stage, and a stage has readings for goals.

A setting that defaults to its own name takes the lab's number or slider of that name.
"""

from regretlab.bandit.explore_game import ExploreGame
from regretlab.estimation.sampling import Sampling
from regretlab.estimation.updating import Updating
from regretlab.labs.scenes.bandit import (
    ArenaScene,
    ArenaStage,
    EtcScene,
    EtcStage,
    GameScene,
    GameStage,
    PickScene,
)
from regretlab.labs.scenes.estimation import (
    PosteriorScene,
    PriorScene,
    PriorStage,
    RuleScene,
    RuleStage,
    SamplesScene,
)

Scene = (
    RuleScene
    | PriorScene
    | SamplesScene
    | PosteriorScene
    | EtcScene
    | PickScene
    | ArenaScene
    | GameScene
)
Stage = (
    RuleStage | PriorStage | Sampling | Updating | EtcStage | ExploreGame | ArenaStage | GameStage
)
