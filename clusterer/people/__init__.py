"""From a method's comparison to findings: corrections, confidence, questions, ids and labels."""
