"""All of regretlab that faces a terminal or a disk. None of it is public Python API."""
