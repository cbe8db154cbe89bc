"""Making a failure small, and giving it a name."""
