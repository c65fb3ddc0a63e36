"""Kozareva, Moraliyski and Dias, "Web People Search with Domain Ranking".

`building` makes the lexicon once, from WordNet and WordNet Domains. `runs` has the six methods.
"""
