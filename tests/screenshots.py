"""`python -m tests.screenshots` redraws the pictures in the manual."""

import asyncio
import os
import tempfile
from pathlib import Path

from tests.support import played
from tests.tui.support import running

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"


async def main():
    async with running(played("1212112221222222122222", horizon=50, seed=12), (100, 30)) as pilot:
        (PICTURES / "play.svg").write_text(pilot.app.export_screenshot(), encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["REGRETLAB_HOME"] = home
        PICTURES.mkdir(exist_ok=True)
        asyncio.run(main())
