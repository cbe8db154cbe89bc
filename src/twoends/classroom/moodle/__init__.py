"""Moodle's grading worksheet: what it tells us, and what goes back in it."""
