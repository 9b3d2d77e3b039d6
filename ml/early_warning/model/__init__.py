"""A model: how it is specified, fitted, stored as plain data and turned into flags."""
