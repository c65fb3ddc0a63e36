"""Which of a case's results are about the one person whom the user has in mind."""
