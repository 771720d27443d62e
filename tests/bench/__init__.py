"""What scripts/bench sets up and measures. None of it is a test."""
