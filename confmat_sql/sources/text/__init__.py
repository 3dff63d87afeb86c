"""What text in a column means. Each column gets one reading for the whole source."""
