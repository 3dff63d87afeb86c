-- Imbalance ---------------------------------------------------------------------------------------
-- A macro whose first parameter is `cells` is an analysis. Python runs it too, on its own tally.

CREATE OR REPLACE MACRO __cm_too_few(rarer_rows) AS rarer_rows < 10;  -- NULL for stored sums of weights

-- Returns, for each segment, its ratios at a common prevalence, and three flags.
CREATE OR REPLACE MACRO __cm_imbalance(cells, common) AS TABLE
WITH __cm_rates AS (
    SELECT
        *, __cm_recall(tp, fn, fp, tn) AS r, __cm_fpr(tp, fn, fp, tn) AS f,
        __cm_accuracy(tp, fn, fp, tn) AS a, __cm_balanced_accuracy(tp, fn, fp, tn) AS b,
        -- The same as accuracy > baseline_accuracy, with nothing to round.
        tp > fp AND tn > fn AS beats,
        coalesce(common::DOUBLE, sum(tp + fn) OVER () / nullif(sum(tp + fn + fp + tn) OVER (), 0)) AS p
    FROM query_table(cells)
),
__cm_adjusted AS (
    SELECT *, p * r AS tp_, p * (1 - r) AS fn_, (1 - p) * f AS fp_, (1 - p) * (1 - f) AS tn_
    FROM __cm_rates
)
SELECT
    segment,
    __cm_accuracy(tp_, fn_, fp_, tn_) AS accuracy_adjusted,
    __cm_precision(tp_, fn_, fp_, tn_) AS precision_adjusted,
    __cm_npv(tp_, fn_, fp_, tn_) AS npv_adjusted,
    __cm_f1(tp_, fn_, fp_, tn_) AS f1_adjusted,
    CASE WHEN b IS NOT NULL THEN beats END AS beats_baseline,
    -- A gap of exactly 0.1 must not be lost to rounding.
    CASE WHEN b IS NOT NULL THEN a - b >= 0.1 - 1e-12 OR a >= 0.9 AND NOT beats END AS accuracy_misleads,
    __cm_too_few(rarer_rows) AS too_few
FROM __cm_adjusted;

-- Returns cm_evaluate's columns, the baseline, ratios at a common prevalence, and three flags.
CREATE OR REPLACE MACRO cm_imbalance(
    source, actual, predicted := NULL, score := NULL, threshold := NULL, "by" := NULL,
    positive := NULL, negative := NULL, other := NULL, weight := NULL, frequency := NULL,
    prevalence := NULL, confidence := NULL, predicted_positive := NULL, unanswered := 'missing'
) AS TABLE
WITH __cm_cells AS MATERIALIZED (
    FROM __cm_segment_cells(
        source, "by", actual, predicted, score, threshold, positive, negative, other, weight, frequency,
        predicted_positive, unanswered)
),
__cm_both AS (
    SELECT c.*, i.* EXCLUDE (segment)
    FROM __cm_cells AS c
    JOIN __cm_imbalance('__cm_cells', prevalence) AS i ON c.segment IS NOT DISTINCT FROM i.segment
)
FROM query(CASE
    WHEN prevalence <= 0 OR prevalence >= 1
    THEN error('The prevalence ' || prevalence || ' is not between 0 and 1. Fix: 1% is 0.01.')
    ELSE __cm_result(
        "by",
        __cm_measure_names(__cm_default_metrics() || ['balanced_accuracy', 'baseline_accuracy'], confidence)
        || ['accuracy_adjusted', 'precision_adjusted', 'npv_adjusted', 'f1_adjusted',
            'beats_baseline', 'accuracy_misleads', 'too_few'],
        __cm_measured('__cm_both', __cm_default_metrics() || ['balanced_accuracy', 'baseline_accuracy'], confidence)
    )
END);

-- A rate's Shapley value: its effect, averaged over the six orders of changing the three rates.
-- `v` holds the metric at the eight corners, and `own`, `b` and `c` are the rates' bits.
CREATE OR REPLACE MACRO __cm_shapley(v, own, b, c) AS
    (v[1 + own] - v[1]) / 3 + (v[1 + own + b + c] - v[1 + b + c]) / 3
    + (v[1 + own + b] - v[1 + b]) / 6 + (v[1 + own + c] - v[1 + c]) / 6;

-- Returns, for each segment and metric, its gap from the rows marked is_reference, in three parts.
CREATE OR REPLACE MACRO __cm_explain(cells, names) AS TABLE
WITH __cm_base AS (
    SELECT
        [tp, fn, fp, tn]::DOUBLE[] AS base,
        __cm_prevalence(tp, fn, fp, tn) AS p0, __cm_recall(tp, fn, fp, tn) AS r0,
        __cm_fpr(tp, fn, fp, tn) AS f0
    FROM (
        SELECT sum(tp) AS tp, sum(fn) AS fn, sum(fp) AS fp, sum(tn) AS tn
        FROM query_table(cells) WHERE is_reference
    )
),
__cm_rates AS (
    SELECT
        *, unnest(names) AS metric, unnest(range(len(names))) AS place, __cm_prevalence(tp, fn, fp, tn) AS p1,
        coalesce(__cm_recall(tp, fn, fp, tn), r0) AS r1, coalesce(__cm_fpr(tp, fn, fp, tn), f0) AS f1
    FROM query_table(cells), __cm_base
),
-- The metric at the eight corners, then in the segment and in the reference.
__cm_corners AS (
    SELECT
        segment, place, metric, tp + fn + fp + tn AS n, rarer_rows,
        list_transform(
            list_transform(
                [[p0, r0, f0], [p1, r0, f0], [p0, r1, f0], [p1, r1, f0],
                 [p0, r0, f1], [p1, r0, f1], [p0, r1, f1], [p1, r1, f1]],
                lambda x: [x[1] * x[2], x[1] * (1 - x[2]), (1 - x[1]) * x[3], (1 - x[1]) * (1 - x[3])]
            ) || [[tp, fn, fp, tn]::DOUBLE[], base],
            lambda c: __cm_value(metric, c[1], c[2], c[3], c[4])
        ) AS v
    FROM __cm_rates
)
SELECT
    segment, place, metric, n, v[9] AS value, v[10] AS reference, v[9] - v[10] AS gap,
    __cm_shapley(v, 1, 2, 4) AS from_prevalence,
    __cm_shapley(v, 2, 1, 4) AS from_recall,
    __cm_shapley(v, 4, 1, 2) AS from_specificity,
    __cm_too_few(rarer_rows) AS too_few
FROM __cm_corners;

-- Returns each segment's gap from the whole table, or from the segment whose key is `reference`,
-- split into from_prevalence, from_recall and from_specificity.
CREATE OR REPLACE MACRO cm_explain(
    source, actual, predicted := NULL, score := NULL, threshold := NULL, "by" := NULL,
    positive := NULL, negative := NULL, other := NULL, weight := NULL, frequency := NULL,
    metrics := ['accuracy', 'precision', 'npv', 'f1'], reference := NULL, predicted_positive := NULL,
    unanswered := 'missing'
) AS TABLE
WITH __cm_cells AS (
    FROM __cm_segment_cells(
        source, "by", actual, predicted, score, threshold, positive, negative, other, weight, frequency,
        predicted_positive, unanswered)
),
__cm_marked AS MATERIALIZED (
    SELECT c.*, reference IS NULL OR c.key_texts IS NOT DISTINCT FROM __cm_list(reference) AS is_reference
    FROM query('SELECT *, [' || __cm_per_key("by", 'segment.@::VARCHAR, ') || ']::VARCHAR[] AS key_texts
        FROM __cm_cells') AS c
),
__cm_parts AS (
    SELECT e.* FROM __cm_explain('__cm_marked', __cm_cell_metrics(metrics)) AS e, (
        FROM (SELECT bool_or(is_reference) AS is_found FROM __cm_marked)
        WHERE CASE WHEN is_found IS NOT FALSE THEN true ELSE error('No segment has the key '
            || reference::VARCHAR || '. Fix: pass one value per column of `by`.') END
    )
)
FROM query(__cm_result(
    "by",
    ['metric', 'n', 'value', 'reference', 'gap', 'from_prevalence', 'from_recall', 'from_specificity',
     'too_few'],
    '__cm_parts', last_order := 'place, '
));
