"""Walk-forward validation, remedies, and the decision to refit."""
