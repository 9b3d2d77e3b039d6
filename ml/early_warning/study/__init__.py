"""The experiments that justify a model, repeated on an institution's own data."""
