"""The kinds of evidence. Each turns the results into weighted bags of things that two can share."""
