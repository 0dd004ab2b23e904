"""Engine results described as plots."""
