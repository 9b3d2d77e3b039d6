"""Fitting, with walk-forward validation and remedies."""
