"""Writing files so that a failure, or a later run, loses nothing."""
