"""One module for each experiment. Its `run` adds results and verdicts to the notebook."""
