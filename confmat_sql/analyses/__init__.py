"""The table functions. Each asks for a tally, and answers its question from that."""
