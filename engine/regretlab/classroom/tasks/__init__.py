"""The kinds of task. Each is found by the tag of its entry."""

from regretlab.classroom.tasks.base import Task, TaskEntry, TaskMark
from regretlab.classroom.tasks.deal import DealTask
from regretlab.classroom.tasks.lab import LabTask
from regretlab.classroom.tasks.level import LevelTask
from regretlab.classroom.tasks.proof import ProofTask

__all__ = ["DealTask", "LabTask", "LevelTask", "ProofTask", "Task", "TaskEntry", "TaskMark"]
