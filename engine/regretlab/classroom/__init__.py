"""Assignments, hand-ins and their marks. Scripts reach them through `regretlab class … --json`."""

__all__: list[str] = []
