-- Stored counts -----------------------------------------------------------------------------------

CREATE OR REPLACE MACRO __cm_stored(cell) AS CASE
    WHEN __cm_weight(cell) IS NOT NULL THEN cell
    ELSE error('Column ' || alias(cell) || ' has an empty cell, so the counts cannot be added.'
        || ' Fix: fill it, with 0 if nothing was counted, or filter the row out.')
END;

-- A sum of stored cells: BIGINT if all four columns hold whole numbers, and otherwise DOUBLE.
CREATE OR REPLACE MACRO __cm_stored_sum(cell, all_cells) AS struct_extract(
    {whole: TRY_CAST(coalesce(sum(cell), 0) AS BIGINT), weighted: coalesce(sum(cell), 0)::DOUBLE},
    CASE WHEN typeof(sum(all_cells)) IN ('HUGEINT', 'DECIMAL(38,0)') THEN 'whole' ELSE 'weighted' END
);

-- Rows for several thresholds or classes count the same predictions again, so they never add.
CREATE OR REPLACE MACRO __cm_counted_once(name, value_count, "by", total) AS CASE
    WHEN value_count <= 1 THEN true
    WHEN NOT list_contains(list_transform(__cm_list("by"), lambda __cm_key: lower(__cm_key)), name)
    THEN error('Column ' || name || ' has several values, and adding their rows would count each'
        || ' prediction more than once. Fix: put ' || name || ' in `by`, or filter to one value.')
    WHEN total THEN error('A total over several values of ' || name || ' would count each'
        || ' prediction more than once. Fix: leave out total, or filter to one value.')
    ELSE true
END;

-- A segment that lacks a class or threshold has no row for it, so that row's sum falls short. An
-- ordinary key may have either name, so this is the text of a search for cm_per_class's or
-- cm_sweep's marks.
CREATE OR REPLACE MACRO __cm_gaps(name, "by") AS
    'SELECT ''' || name || ''' AS name FROM __cm_summed WHERE '
    || list_contains(list_transform(__cm_list("by"), lambda __cm_key: lower(__cm_key)), name)
    || ' GROUP BY '
    || __cm_per_key(list_filter(__cm_list("by"), lambda __cm_key: lower(__cm_key) <> name), 'segment.@, ')
    || '() HAVING ' || CASE name
        WHEN 'class' THEN 'abs(sum(fn) - sum(fp)) <= sum(fn) * 1e-9
            AND max(tp + fn + fp + tn) <= sum(tp + fn) * (1 + 1e-9)
            AND min(tp + fn + fp + tn) < sum(tp + fn) * (1 - 1e-9)'
        ELSE 'count(DISTINCT [tp + fn, fp + tn]::FLOAT[]) BETWEEN 2 AND count(*) - 1'
    END;

-- Returns what cm_evaluate does, from any table with tp, fn, fp and tn, summed to the grain of `by`.
CREATE OR REPLACE MACRO cm_from_counts(
    source, "by" := NULL, metrics := NULL, confidence := NULL, total := false
) AS TABLE
WITH __cm_stored_rows AS MATERIALIZED (
    SELECT * REPLACE (
        __cm_stored(tp) AS tp, __cm_stored(fn) AS fn, __cm_stored(fp) AS fp, __cm_stored(tn) AS tn
    )
    FROM (
        FROM __cm_source(source)
        UNION ALL BY NAME
        SELECT NULL AS missing, NULL AS is_total, NULL AS threshold, NULL AS class WHERE false
    )
    WHERE is_total::BOOLEAN IS NOT TRUE
),
__cm_passed AS (
    FROM (
        SELECT count(DISTINCT threshold) AS thresholds, count(DISTINCT class) AS classes
        FROM __cm_stored_rows
    )
    WHERE __cm_counted_once('threshold', thresholds, "by", total)
      AND __cm_counted_once('class', classes, "by", total)
),
__cm_summed AS MATERIALIZED (
    SELECT c.*, c.tp::DOUBLE AS tp_squares, c.fn::DOUBLE AS fn_squares,
        c.fp::DOUBLE AS fp_squares, c.tn::DOUBLE AS tn_squares
    FROM __cm_passed, query(
        'SELECT {' || __cm_per_key("by", '@: r.@, ') || '__cm_whole: true} AS segment,
            __cm_stored_sum(COLUMNS([''tp'', ''fn'', ''fp'', ''tn'']), r.tp + r.fn + r.fp + r.tn),
            coalesce(sum(r.missing), 0)::BIGINT AS missing
        FROM __cm_stored_rows AS r GROUP BY ' || __cm_per_key("by", 'r.@, ') || '()'
    ) AS c
    WHERE CASE
        WHEN confidence IS NULL OR typeof(c.tp) = 'BIGINT' THEN true
        ELSE error('These cells are sums of weights, which do not say how many rows stand behind'
            || ' them, so they give no interval. Fix: pass confidence := to cm_evaluate, on the'
            || ' predictions; or, if they are plain counts, store them as integers.')
    END
),
__cm_cells AS (
    SELECT c.* FROM __cm_summed AS c, (
        FROM (
            SELECT min(name) AS name
            FROM query(__cm_gaps('class', "by") || ' UNION ALL ' || __cm_gaps('threshold', "by"))
        )
        WHERE CASE WHEN name IS NULL THEN true ELSE error('The rows being added do not all have the'
            || ' same values of ' || name || ', so some sums would leave predictions out. Fix: keep the'
            || ' stored keys in `by`; or, if it is an ordinary key, rename it.') END
    )
)
FROM query(__cm_evaluation("by", metrics, confidence, total));
