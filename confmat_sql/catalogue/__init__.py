"""What each metric is. A formula stands here once, and becomes a Polars expression or SQL."""
