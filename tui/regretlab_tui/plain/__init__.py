"""Line mode: the same sessions as questions and answers, with nothing but plain text."""
