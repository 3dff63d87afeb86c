-- Two models --------------------------------------------------------------------------------------

-- Exact below 25 discordant rows, and otherwise chi-square without continuity correction.
CREATE OR REPLACE MACRO __cm_mcnemar(b, c) AS CASE
    WHEN b + c < 25 THEN least(1, 2 * pow(0.5, b + c) * list_sum(list_transform(
        range(least(b, c)::BIGINT + 1),
        lambda k: round(exp(lgamma(b + c + 1) - lgamma(k + 1) - lgamma(b + c - k + 1)))
    )))
    ELSE __cm_two_tails(abs(b - c) / sqrt(b + c))
END;

-- Four cells, then each of them a little higher and a little lower.
CREATE OR REPLACE MACRO __cm_nudged(t) AS [t] || flatten(list_transform([1, 2, 3, 4], lambda i: [
    list_transform(t, lambda x, j: CASE WHEN j = i THEN x * 1.001 ELSE x END),
    list_transform(t, lambda x, j: CASE WHEN j = i THEN x * 0.999 ELSE x END)
]));

-- A metric's slope in each of the cells `t`, from its values `v` at __cm_nudged(t).
CREATE OR REPLACE MACRO __cm_slopes(t, v) AS list_transform(
    t, lambda x, i: CASE WHEN x > 0 THEN (v[2 * i] - v[2 * i + 1]) / (0.002 * x) ELSE 0 END
);

-- For the eight kinds of row, how much one more moves the difference between the models.
CREATE OR REPLACE MACRO __cm_pulls(b, c) AS
    [c[1] - b[1], c[2] - b[1], c[1] - b[2], c[2] - b[2], c[3] - b[3], c[4] - b[3], c[3] - b[4], c[4] - b[4]];

CREATE OR REPLACE MACRO __cm_spread(squares, pulls) AS
    list_sum(list_transform(pulls, lambda x, i: squares[i] * x * x));

-- Returns, for each segment and metric, both models' values and a paired test of their difference.
-- In `cells`, `predicted` is the baseline.
CREATE OR REPLACE MACRO __cm_compare(cells, names, confidence) AS TABLE
WITH __cm_kinds AS (
    -- The eight kinds of row, by actual, baseline and candidate, with true before false.
    SELECT *, 8 - 4 * actual::INT - 2 * predicted::INT - candidate::INT AS kind FROM query_table(cells)
),
__cm_eights AS (
    SELECT
        segment, __cm_sum(weight, kind IS NOT NULL) AS n, __cm_sum(row_count, kind IS NULL) AS missing,
        list(kind) AS kinds, list(weight::DOUBLE) AS weights, list(squares::DOUBLE) AS all_squares
    FROM __cm_kinds GROUP BY segment
),
__cm_summed AS (
    SELECT
        segment, n, missing,
        list_transform(range(1, 9), lambda k:
            coalesce(list_sum(list_filter(weights, lambda x, i: kinds[i] = k)), 0)) AS w,
        list_transform(range(1, 9), lambda k:
            coalesce(list_sum(list_filter(all_squares, lambda x, i: kinds[i] = k)), 0)) AS squares
    FROM __cm_eights
),
__cm_tables AS (
    SELECT
        *, unnest(names) AS metric, unnest(range(len(names))) AS place,
        list_transform(
            [[w[1] + w[2], w[3] + w[4], w[5] + w[6], w[7] + w[8]],
             [w[1] + w[3], w[2] + w[4], w[5] + w[7], w[6] + w[8]],
             [w[1] + (w[2] + w[3]) / 2, w[4] + (w[2] + w[3]) / 2, w[5] + (w[6] + w[7]) / 2, w[8] + (w[6] + w[7]) / 2]],
            lambda t: __cm_nudged(t)
        ) AS tables  -- the baseline's, the candidate's, and their mean
    FROM __cm_summed
),
__cm_values AS (
    SELECT *, list_transform(tables, lambda nudged:
        list_transform(nudged, lambda c: __cm_value(metric, c[1], c[2], c[3], c[4]))) AS v
    FROM __cm_tables
),
__cm_sloped AS (
    SELECT
        * EXCLUDE (tables, v), v[1][1] AS baseline, v[2][1] AS candidate, v[2][1] - v[1][1] AS difference,
        list_transform([1, 2, 3], lambda m: __cm_slopes(tables[m][1], v[m])) AS slopes,
        CASE WHEN typeof(n) = 'BIGINT' THEN __cm_paired_rows(metric) END AS paired
    FROM __cm_values
),
__cm_pulled AS (
    SELECT *, __cm_pulls(slopes[1], slopes[2]) AS pulls, __cm_pulls(slopes[3], slopes[3]) AS null_pulls
    FROM __cm_sloped
),
__cm_spreads AS (
    SELECT
        *, __cm_spread(squares, pulls) AS variance, __cm_spread(squares, null_pulls) AS null_variance,
        list_sum(list_transform(null_pulls, lambda x, i: w[i] * abs(x))) AS discord,
        list_sum(list_transform(null_pulls, lambda x, i: w[i] * x)) AS drift,
        -- Rows that only the baseline, or only the candidate, got right.
        paired[1] * w[2] + paired[2] * w[7] AS only_baseline, paired[1] * w[3] + paired[2] * w[6] AS only_candidate
    FROM __cm_pulled
),
__cm_scaled AS (
    -- With under 100 effective discordant rows the delta method is too sure. The test then also
    -- has to pass as a score test, with slopes and variance as if the models were interchangeable.
    SELECT *, least(
        abs(difference) / sqrt(nullif(variance, 0)),
        CASE WHEN discord * discord < 100 * null_variance THEN abs(drift) / sqrt(null_variance) END
    ) AS z
    FROM __cm_spreads
),
__cm_tested AS (
    SELECT *, CASE
        WHEN difference IS NULL THEN NULL
        WHEN paired IS NOT NULL THEN __cm_mcnemar(only_baseline, only_candidate)
        WHEN z IS NOT NULL THEN least(1, __cm_two_tails(z))
        ELSE (abs(difference) < 1e-12)::DOUBLE
    END AS p_value
    FROM __cm_scaled
),
__cm_ranked AS (
    SELECT *, p_value * count(p_value) OVER (PARTITION BY place)
        / row_number() OVER (PARTITION BY place ORDER BY p_value NULLS LAST) AS step
    FROM __cm_tested
),
__cm_corrected AS (
    -- Benjamini and Hochberg, over a metric's segments.
    SELECT *, min(step) OVER (PARTITION BY place ORDER BY p_value DESC NULLS FIRST) AS q_value
    FROM __cm_ranked
)
SELECT
    segment, place, metric, n, missing, baseline, candidate, difference,
    difference - __cm_z(confidence) * sqrt(variance) AS low,
    difference + __cm_z(confidence) * sqrt(variance) AS high,
    p_value, q_value,
    CASE
        WHEN (q_value < 1 - confidence AND difference <> 0) IS NOT TRUE THEN 'unclear'
        WHEN __cm_direction(metric) = 0 THEN CASE WHEN difference > 0 THEN 'higher' ELSE 'lower' END
        WHEN difference * __cm_direction(metric) > 0 THEN 'better'
        ELSE 'worse'
    END AS verdict
FROM __cm_corrected;

-- Returns the keys, metric, n, missing, baseline, candidate, difference, low, high, p_value, q_value
-- and verdict. With `threshold` (one, or a list of two) the models' columns are scores.
CREATE OR REPLACE MACRO cm_compare(
    source, actual, baseline, candidate, threshold := NULL, "by" := NULL, positive := NULL,
    negative := NULL, other := NULL, weight := NULL, frequency := NULL,
    metrics := ['accuracy', 'recall', 'specificity', 'precision'], confidence := 0.95,
    predicted_positive := NULL, unanswered := 'missing'
) AS TABLE
WITH __cm_cells AS (
    FROM __cm_decoded(
        source, "by", actual, baseline, candidate, NOT __cm_omitted(threshold),
        cm_predict(baseline, __cm_list(threshold)[1]), cm_predict(candidate, __cm_list(threshold)[-1]),
        positive, negative, other, weight, frequency,
        CASE WHEN len(__cm_list(threshold)) <= 2 THEN true
            ELSE error('threshold is one value, or a pair: the baseline''s and the candidate''s.') END,
        has_candidate := true, predicted_positive := predicted_positive, unanswered := unanswered
    )
),
__cm_found AS (FROM __cm_compare('__cm_cells', __cm_cell_metrics(metrics), confidence))
FROM query(__cm_result(
    "by",
    ['metric', 'n', 'missing', 'baseline', 'candidate', 'difference', 'low', 'high', 'p_value', 'q_value',
     'verdict'],
    '__cm_found', last_order := 'place, '
));
