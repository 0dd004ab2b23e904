"""What a step can show. A scene's settings give its state, whose quantities goals may use.

A setting that defaults to its own name takes the lab's number or slider of that name.
"""

from dataclasses import dataclass

from regretlab.labs.scenes.bandit import BanditScene, BanditState
from regretlab.labs.scenes.estimation import EstimationScene, EstimationState

Scene = EstimationScene | BanditScene
SceneState = EstimationState | BanditState


@dataclass(frozen=True)
class SceneView:
    state: SceneState
    caption: bool
    """Whether the sentence under its chart may be shown."""
