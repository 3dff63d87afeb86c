-- Counts and ratios -------------------------------------------------------------------------------

-- A sum in the type of what it adds, where sum() would widen BIGINT to HUGEINT.
CREATE OR REPLACE MACRO __cm_sum(amount, condition := true) AS
    cast_to_type(coalesce(sum(CASE WHEN condition THEN amount END), 0), min(amount));

-- Returns segment, the cells, missing, each cell's sum of squared weights, and the number of rows
-- in the rarer class.
CREATE OR REPLACE MACRO __cm_segment_cells(
    source, "by", actual, predicted, score, threshold, positive, negative, other, weight, frequency,
    predicted_positive, unanswered
) AS TABLE
SELECT
    t.segment,
    __cm_sum(t.weight, t.actual AND t.predicted) AS tp,
    __cm_sum(t.weight, t.actual > t.predicted) AS fn,
    __cm_sum(t.weight, t.actual < t.predicted) AS fp,
    __cm_sum(t.weight, NOT (t.actual OR t.predicted)) AS tn,
    __cm_sum(t.row_count, (t.actual = t.predicted) IS NULL) AS missing,
    __cm_sum(t.row_count, (t.actual = t.predicted) IS NOT NULL) AS complete_rows,
    __cm_sum(t.squares, t.actual AND t.predicted) AS tp_squares,
    __cm_sum(t.squares, t.actual > t.predicted) AS fn_squares,
    __cm_sum(t.squares, t.actual < t.predicted) AS fp_squares,
    __cm_sum(t.squares, NOT (t.actual OR t.predicted)) AS tn_squares,
    least(
        __cm_sum(t.row_count, t.actual AND t.predicted IS NOT NULL),
        __cm_sum(t.row_count, NOT t.actual AND t.predicted IS NOT NULL)
    ) AS rarer_rows
FROM __cm_decoded(
    source, "by", actual, predicted, NULL, __cm_omitted(predicted), cm_predict(score, threshold), NULL,
    positive, negative, other, weight, frequency,
    CASE
        WHEN __cm_omitted(predicted) <> __cm_omitted(score)
         AND __cm_omitted(score) = __cm_omitted(threshold) THEN true
        ELSE error('Pass either predicted, or both score := and threshold :=. There is no default'
            || ' threshold: 0.5 means nothing for logits or deciles.')
    END,
    predicted_positive := predicted_positive, unanswered := unanswered
) AS t
GROUP BY t.segment;

-- The names of the counts and the metrics, each metric followed by its interval.
CREATE OR REPLACE MACRO __cm_measure_names(metrics, confidence) AS
    ['n', 'tp', 'fn', 'fp', 'tn', 'missing'] || flatten(list_transform(__cm_metrics(metrics),
        lambda __cm_m: [__cm_m] || CASE WHEN confidence IS NULL THEN [] ELSE [__cm_m || '_low', __cm_m || '_high'] END
    ));

-- The text of a subquery that adds n, the metrics and their intervals to the cells in `source`.
CREATE OR REPLACE MACRO __cm_measured(source, metrics, confidence) AS
    '(SELECT *, tp + fn + fp + tn AS n'
    || __cm_joined(list_transform(__cm_metrics(metrics), lambda __cm_m: ', ' || __cm_metric_text(__cm_m) || ' AS ' || __cm_m))
    || ' FROM ' || CASE WHEN confidence IS NULL THEN source ELSE list_reduce(
        ['(SELECT *, ''' || __cm_z(confidence) || '''::DOUBLE AS z FROM ' || source || ')']
        || __cm_shared_stages()
        || list_transform(range(1, __cm_stage_count() + 1), lambda __cm_stage: __cm_joined(
            list_transform(__cm_metrics(metrics), lambda __cm_m:
                replace(__cm_metric_stages(__cm_m)[__cm_stage], '@', __cm_m))
        )),
        lambda __cm_inner, __cm_added: '(SELECT *' || __cm_added || ' FROM ' || __cm_inner || ')'
    ) END || ')';

-- The text that gives cm_evaluate's result, from the cells in the CTE __cm_cells.
CREATE OR REPLACE MACRO __cm_evaluation("by", metrics, confidence, total) AS __cm_result(
    "by",
    __cm_measure_names(metrics, confidence) || CASE WHEN total THEN ['is_total'] ELSE [] END,
    __cm_measured(
        '(SELECT *, false AS is_total FROM __cm_cells' || CASE WHEN total THEN
            ' UNION ALL BY NAME
            SELECT true AS is_total, __cm_sum(COLUMNS(* EXCLUDE (segment, complete_rows))),
                CASE WHEN count(complete_rows) = count(*) THEN __cm_sum(complete_rows) END AS complete_rows
            FROM __cm_cells'
        ELSE '' END || ')',
        metrics, confidence
    ),
    first_order := 'is_total, '
);

-- Returns the keys, n, tp, fn, fp, tn, missing and the metrics, one row per segment.
CREATE OR REPLACE MACRO cm_evaluate(
    source, actual, predicted := NULL, score := NULL, threshold := NULL, "by" := NULL,
    positive := NULL, negative := NULL, other := NULL, weight := NULL, frequency := NULL,
    metrics := NULL, confidence := NULL, total := false, predicted_positive := NULL, unanswered := 'missing'
) AS TABLE
WITH __cm_cells AS (
    FROM __cm_segment_cells(
        source, "by", actual, predicted, score, threshold, positive, negative, other, weight, frequency,
        predicted_positive, unanswered)
)
FROM query(__cm_evaluation("by", metrics, confidence, total));
