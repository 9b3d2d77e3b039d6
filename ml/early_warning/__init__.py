"""The Python layer of the early_warning dbt project: it decodes files, fits, scores and draws."""
