"""The parts of a lab's screen."""
