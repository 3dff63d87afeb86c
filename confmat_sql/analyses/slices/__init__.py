"""The search for segments that nobody asked about. `finding.py` is the way in."""
