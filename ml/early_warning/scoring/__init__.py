"""Predictions and their reasons, from stored models. Nothing here sees an attribute."""
