-- Counts and ratios -------------------------------------------------------------------------------

-- A sum in the type of what it adds, where sum() would widen BIGINT to HUGEINT.
CREATE OR REPLACE MACRO __cm_sum(amount, condition := true) AS
    cast_to_type(coalesce(sum(CASE WHEN condition THEN amount END), 0), min(amount));

-- Returns segment, the cells, missing, and each cell's _rows and _squares.
CREATE OR REPLACE MACRO __cm_segment_cells(
    source, "by", actual, predicted, score, threshold, positive, negative, other, weight, frequency
) AS TABLE
SELECT
    t.segment,
    __cm_sum(t.weight, t.actual AND t.predicted) AS tp,
    __cm_sum(t.weight, t.actual > t.predicted) AS fn,
    __cm_sum(t.weight, t.actual < t.predicted) AS fp,
    __cm_sum(t.weight, NOT (t.actual OR t.predicted)) AS tn,
    __cm_sum(t.row_count, (t.actual = t.predicted) IS NULL) AS missing
FROM __cm_decoded(
    source, "by", actual, predicted, NULL, cm_predict(score, threshold), positive, negative, other,
    weight, frequency,
    CASE
        WHEN __cm_omitted(predicted) <> __cm_omitted(score)
         AND __cm_omitted(score) = __cm_omitted(threshold) THEN true
        ELSE error('Pass either predicted, or both score := and threshold :=. There is no default'
            || ' threshold: 0.5 means nothing for logits or deciles.')
    END
) AS t
GROUP BY t.segment;

-- The text that gives cm_evaluate's result, from the cells in the CTE __cm_cells.
CREATE OR REPLACE MACRO __cm_evaluation("by", metrics, total) AS __cm_result(
    "by",
    ['n', 'tp', 'fn', 'fp', 'tn', 'missing'] || __cm_metrics(metrics)
        || CASE WHEN total THEN ['is_total'] ELSE [] END,
    '(SELECT *, tp + fn + fp + tn AS n' || __cm_per_metric(metrics, ', __cm_@(tp, fn, fp, tn) AS @')
        || ' FROM (SELECT *, false AS is_total FROM __cm_cells'
        || CASE WHEN total THEN ' UNION ALL BY NAME SELECT true AS is_total,
            __cm_sum(COLUMNS(* EXCLUDE segment)) FROM __cm_cells' ELSE '' END || '))',
    first_order := 'is_total, '
);

-- Returns the keys, n, tp, fn, fp, tn, missing and the metrics, one row per segment.
CREATE OR REPLACE MACRO cm_evaluate(
    source, actual, predicted := NULL, score := NULL, threshold := NULL, "by" := NULL,
    positive := NULL, negative := NULL, other := NULL, weight := NULL, frequency := NULL,
    metrics := NULL, total := false
) AS TABLE
WITH __cm_cells AS (
    FROM __cm_segment_cells(
        source, "by", actual, predicted, score, threshold, positive, negative, other, weight, frequency)
)
FROM query(__cm_evaluation("by", metrics, total));
