import io
import re
import sys

import pytest


@pytest.fixture
def plain(regretlab, monkeypatch, tmp_path):
    """Run a command in line mode on these lines, and return what it says."""
    monkeypatch.chdir(tmp_path)

    def run(command, lines):
        typed = "".join(f"{line}\n" for line in lines).encode(errors="surrogateescape")
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        code, out, err = regretlab(*command.split(), "--plain")
        assert (code, err) == (0, "")
        assert not re.search("[\x00-\x09\x0b-\x1f─-◿⠀-⣿]", out)
        return out

    return run
