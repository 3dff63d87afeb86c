"""Warehouses and clusters. The counting runs there, and only the tally comes back."""
