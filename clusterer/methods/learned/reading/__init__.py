"""Reading each result by itself, into a profile: its terms, names, addresses, facts and traits."""
