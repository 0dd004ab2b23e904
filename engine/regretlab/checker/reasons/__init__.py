"""Why a true step holds: the facts that it needs, found by taking each away in turn."""
