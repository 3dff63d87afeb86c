version: 2

models:
  - name: daily_counts
    description: The confusion matrix of each day and region.
    columns:
      - name: scored_on
        # A null day would never be counted again or replaced.
        data_tests: [not_null]
    data_tests:
      - confmat_sql.cm_require:
          arguments:
            rule: recall >= 0.6
            by: [region]
            min_rows: 2
      - confmat_sql.cm_require:
          arguments:
            rule: missing_rate <= 10%

  - name: region_metrics
    description: All days, rolled up by region.
