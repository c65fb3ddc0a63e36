"""A subject's dossier, and the summary of a list of subjects."""
