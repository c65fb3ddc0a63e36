"""How well `match` finds a subject, and the fitting of the model that it ships with."""
