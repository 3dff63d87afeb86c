-- Scores ------------------------------------------------------------------------------------------

-- Returns the cells at each row that has a threshold. The other rows of `cells` hold the weight of
-- the positives and negatives at a score, and the missing rows.
CREATE OR REPLACE MACRO __cm_sweep(cells) AS TABLE
SELECT
    segment, threshold, positives AS pos, negatives AS neg,
    cast_to_type(coalesce(sum(positives) OVER flagged, 0), positives) AS tp,
    cast_to_type(coalesce(sum(positives) OVER cleared, 0), positives) AS fn,
    cast_to_type(coalesce(sum(negatives) OVER flagged, 0), negatives) AS fp,
    cast_to_type(coalesce(sum(negatives) OVER cleared, 0), negatives) AS tn,
    coalesce(sum(missing) OVER (PARTITION BY segment), 0)::BIGINT AS missing,
    coalesce(sum(complete_rows) OVER (PARTITION BY segment), 0)::BIGINT AS complete_rows
FROM query_table(cells)
WINDOW
    ranked AS (PARTITION BY segment ORDER BY score DESC NULLS LAST, threshold DESC NULLS FIRST),
    flagged AS (ranked ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW),
    cleared AS (ranked ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING)
QUALIFY threshold IS NOT NULL;

CREATE OR REPLACE MACRO __cm_grid_steps(thresholds) AS CASE
    WHEN typeof(thresholds) LIKE '%]' AND len(__cm_list(thresholds)) BETWEEN 1 AND 100000
      OR thresholds::VARCHAR = 'all' THEN NULL
    WHEN __cm_is_integer(thresholds) AND TRY_CAST(thresholds::VARCHAR AS BIGINT) BETWEEN 2 AND 100000
    THEN thresholds::VARCHAR::BIGINT - 1
    ELSE error('thresholds is a count from 2 to 100,000, a list of up to that many numbers, or ''all''.')
END;

CREATE OR REPLACE MACRO __cm_grid_edge(low, high, steps, step) AS CASE
    WHEN step <= 0 THEN low
    WHEN step >= steps THEN high
    ELSE (low * (steps - step) + high * step) / steps
END;

CREATE OR REPLACE MACRO __cm_snapped(x, under, above) AS
    CASE WHEN under <= x AND x < above THEN under ELSE x END;

-- Returns the keys, threshold, and what cm_evaluate gives at it. `thresholds` is a count, a list
-- or 'all'; `spacing` is 'even' or 'quantile'.
CREATE OR REPLACE MACRO cm_sweep(
    source, actual, score, "by" := NULL, positive := NULL, negative := NULL, other := NULL,
    weight := NULL, frequency := NULL, thresholds := 101, spacing := 'even', metrics := NULL
) AS TABLE
WITH __cm_input AS NOT MATERIALIZED (
    SELECT *, __cm_number(score) AS __cm_score, typeof(score) = 'FLOAT' AS __cm_is_single
    FROM __cm_source(source)
),
-- A scan of the scores alone, which only an even grid needs.
__cm_range AS MATERIALIZED (
    SELECT
        CASE WHEN min(__cm_score) < 0 OR max(__cm_score) > 1 THEN min(__cm_score) ELSE 0 END AS __cm_low,
        CASE WHEN min(__cm_score) < 0 OR max(__cm_score) > 1 THEN max(__cm_score) ELSE 1 END AS __cm_high,
        CASE WHEN __cm_choice('spacing', spacing, ['even', 'quantile']) = 'even'
            THEN __cm_grid_steps(thresholds) END AS __cm_steps
    FROM __cm_input
    WHERE spacing = 'even' AND __cm_grid_steps(thresholds) IS NOT NULL
      AND isfinite(__cm_score) AND NOT __cm_is_weightless(weight, frequency)
),
__cm_stepped AS NOT MATERIALIZED (
    SELECT *, floor((__cm_score - __cm_low) / (__cm_high - __cm_low) * __cm_steps) AS __cm_step
    FROM __cm_input, __cm_range
),
__cm_edged AS NOT MATERIALIZED (
    SELECT
        *,
        __cm_threshold(__cm_grid_edge(__cm_low, __cm_high, __cm_steps, __cm_step), __cm_is_single) AS __cm_under,
        __cm_threshold(__cm_grid_edge(__cm_low, __cm_high, __cm_steps, __cm_step + 1), __cm_is_single) AS __cm_over
    FROM __cm_stepped
),
-- Scores between two edges count as one. Where the arithmetic is off (floor(0.29 * 100) is 28),
-- a score stays as it is, which is always right. Its type tells the precision.
__cm_scores AS MATERIALIZED (
    SELECT
        t.segment, CASE WHEN t.actual IS NOT NULL THEN t.scored END AS score,
        __cm_sum(t.weight, t.actual AND t.scored IS NOT NULL) AS positives,
        __cm_sum(t.weight, NOT t.actual AND t.scored IS NOT NULL) AS negatives,
        __cm_sum(t.row_count, t.actual IS NULL OR t.scored IS NULL) AS missing,
        __cm_sum(t.row_count, t.actual IS NOT NULL AND t.scored IS NOT NULL) AS complete_rows
    FROM __cm_decoded(
        '__cm_edged', "by", actual, NULL, NULL, true,
        struct_extract(
            {single: TRY_CAST(__cm_snapped(__cm_score, __cm_under, __cm_over) AS FLOAT),
             double: __cm_snapped(__cm_score, __cm_under, __cm_over)},
            CASE WHEN typeof([score]) = 'FLOAT[]' THEN 'single' ELSE 'double' END
        ),
        NULL, positive, negative, other, weight, frequency, true
    ) AS t
    GROUP BY ALL
),
__cm_pooled AS (
    SELECT true AS segment, s.score, s.score::DOUBLE AS threshold, sum(s.positives) AS positives,
        sum(s.negatives) AS negatives, 0 AS missing, 0 AS complete_rows
    FROM __cm_scores AS s
    WHERE spacing = 'quantile' AND __cm_grid_steps(thresholds) IS NOT NULL
    GROUP BY s.score
),
__cm_grid AS (
    SELECT __cm_grid_edge(__cm_low, __cm_high, __cm_steps, step) AS threshold
    FROM (SELECT *, unnest(range(__cm_steps + 1)) AS step FROM __cm_range)
    UNION
    SELECT unnest(CASE WHEN typeof(thresholds) LIKE '%]' THEN __cm_list(thresholds) END)::DOUBLE
    UNION
    SELECT threshold FROM __cm_sweep('__cm_pooled')
    WHERE __cm_at_quantile(__cm_grid_steps(thresholds), pos, neg, tp, fn, fp, tn) > 0
),
__cm_marked AS (
    SELECT s.segment, s.score::DOUBLE AS score, s.positives, s.negatives, s.missing, s.complete_rows,
        CASE WHEN thresholds::VARCHAR = 'all' THEN s.score::DOUBLE END AS threshold
    FROM __cm_scores AS s
    UNION ALL BY NAME
    SELECT segment, threshold, __cm_threshold(threshold, is_single) AS score
    FROM __cm_grid, (SELECT DISTINCT s.segment, typeof(s.score) = 'FLOAT' AS is_single FROM __cm_scores AS s)
),
__cm_cells AS (FROM __cm_sweep('__cm_marked'))
FROM query(__cm_result(
    "by", ['threshold'] || __cm_measure_names(metrics, NULL), __cm_measured('__cm_cells', metrics, NULL),
    last_order := 'threshold, '
));

-- Returns the keys, n, missing, prevalence, roc_auc and average_precision, exact with ties.
-- `confidence` adds DeLong's roc_auc_low and roc_auc_high.
CREATE OR REPLACE MACRO cm_auc(
    source, actual, score, "by" := NULL, positive := NULL, negative := NULL, other := NULL,
    weight := NULL, frequency := NULL, confidence := NULL
) AS TABLE
-- There may be as many scores as rows. So a cheap first scan makes the checks and finds what the
-- labels mean, and the costly one groups only once, on plain keys.
WITH __cm_checked AS MATERIALIZED (
    FROM __cm_tally(source, NULL, actual, NULL, NULL, true, NULL::BOOLEAN, NULL, weight, frequency, positive IS NULL, true)
),
__cm_input AS (
    SELECT
        s.*, __cm_decode(actual, 1, __cm_m, positive IS NULL) AS __cm_actual, __cm_number(score) AS __cm_score,
        coalesce(__cm_number(frequency)::BIGINT, 1) AS __cm_repeats,
        struct_extract(
            {plain: 1, weighted: __cm_number(weight)},
            CASE WHEN __cm_omitted(weight) THEN 'plain' ELSE 'weighted' END
        ) AS __cm_weight,
        __cm_is_weighed(weight, frequency) AND __cm_actual IS NOT NULL AND __cm_score IS NOT NULL AS __cm_is_complete
    FROM __cm_source(source) AS s, (
        SELECT m AS __cm_m FROM __cm_meanings('__cm_checked', positive, negative, other) AS m
    )
    WHERE NOT __cm_is_weightless(weight, frequency)
),
__cm_curve AS (FROM query('
    SELECT
        {' || __cm_per_key("by", '@: keys.@, ') || '__cm_whole: true} AS segment,
        missing, positives + negatives AS n, positives::DOUBLE AS pos, negatives::DOUBLE AS neg, pos2, neg2,
        sum(positives::DOUBLE) OVER flagged AS tp, sum(negatives::DOUBLE) OVER flagged AS fp
    FROM (
        SELECT
            {' || __cm_per_key("by", '@: @, ') || '__cm_whole: true} AS keys, __cm_score AS score,
            __cm_sum(__cm_weight * __cm_repeats, __cm_is_complete AND __cm_actual) AS positives,
            __cm_sum(__cm_weight * __cm_repeats, __cm_is_complete AND NOT __cm_actual) AS negatives,
            __cm_sum(__cm_weight ** 2 * __cm_repeats, __cm_is_complete AND __cm_actual) AS pos2,
            __cm_sum(__cm_weight ** 2 * __cm_repeats, __cm_is_complete AND NOT __cm_actual) AS neg2,
            __cm_sum(__cm_repeats, NOT __cm_is_complete) AS missing
        FROM __cm_input GROUP BY ' || __cm_per_key("by", '@, ') || '__cm_score
    )
    WINDOW flagged AS ('
        || regexp_replace(__cm_per_key("by", ', keys.@'), '^,', 'PARTITION BY')
        || ' ORDER BY score DESC ROWS UNBOUNDED PRECEDING)'
    -- Without keys, an empty table is still one segment.
    || CASE WHEN __cm_list("by") = [] THEN ' UNION ALL BY NAME SELECT {__cm_whole: true} AS segment' ELSE '' END
))
FROM query(__cm_result(
    "by",
    ['n', 'missing', 'prevalence', 'roc_auc', 'average_precision']
        || CASE WHEN confidence IS NULL THEN [] ELSE ['roc_auc_low', 'roc_auc_high'] END,
    '(SELECT *' || __cm_auc_results()
        || CASE WHEN confidence IS NULL THEN '' ELSE __cm_delong_results() END
        || ' FROM (SELECT segment, __cm_sum(n) AS n, __cm_sum(missing) AS missing' || __cm_auc_sums()
        || CASE WHEN confidence IS NULL THEN '' ELSE
            __cm_delong_sums() || ', ''' || __cm_z(confidence) || '''::DOUBLE AS z' END
        || ' FROM __cm_curve GROUP BY segment))'
));
