"""The verbs. Each command is a thin call of one of these."""
