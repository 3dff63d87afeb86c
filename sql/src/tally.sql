-- The tally ---------------------------------------------------------------------------------------
-- One GROUP BY over the user's table. Everything after it works on its few rows.

-- Where only flags will do, scores and ids stop the scan at once. The first test is a shortcut,
-- which a file's statistics can settle for all its rows.
CREATE OR REPLACE MACRO __cm_guard(x, is_exempt) AS
    CASE
        WHEN __cm_omitted(x) OR typeof(x) = 'BOOLEAN' THEN true
        WHEN __cm_is_integer(x) THEN TRY_CAST(x AS BIGINT) BETWEEN 0 AND 1
        WHEN __cm_is_float(x) THEN TRY_CAST(x AS DOUBLE) IN (0, 1)
        ELSE strlen(x::VARCHAR) <= 5
    END
    OR CASE
        WHEN x IS NULL OR is_exempt THEN true
        WHEN TRY_CAST(coalesce(__cm_canonical(x), '0') AS BOOLEAN) IS NOT NULL THEN true
        ELSE __cm_unclear(alias(x), '"' || x || '"')
    END;

CREATE OR REPLACE MACRO __cm_is_weightless(weight, frequency) AS
    coalesce(__cm_number(weight) = 0 OR __cm_number(frequency) = 0, false);

CREATE OR REPLACE MACRO __cm_is_weighed(weight, frequency) AS coalesce(
    (__cm_omitted(weight) OR __cm_is_known(weight)) AND (__cm_omitted(frequency) OR __cm_is_known(frequency)),
    false
);

CREATE OR REPLACE MACRO __cm_takes_part(weight, frequency) AS CASE
    WHEN __cm_omitted(frequency) THEN __cm_weight(weight) IS DISTINCT FROM 0
    WHEN __cm_weight(frequency) % 1 <> 0 THEN error(
        'Column ' || alias(frequency) || ' holds ' || frequency || ', and a frequency is a whole'
        || ' number. Fix: for sampling or importance weights, pass weight :=.'
    )
    ELSE __cm_weight(weight) IS DISTINCT FROM 0 AND __cm_number(frequency) IS DISTINCT FROM 0
END;

-- Returns segment, actual, predicted, candidate, row_count, weight, squares and names.
-- With `uses_scores`, the two `scored` stand in for `predicted` and `candidate`, which get the name
-- 'NULL'. `weight` is `row_count` when there are no weights.
CREATE OR REPLACE MACRO __cm_tally(
    source, "by", actual, predicted, candidate, uses_scores, scored, scored_candidate,
    weight, frequency, flags_only, options_pass, has_candidate := false
) AS TABLE
WITH __cm_counted AS (
    SELECT
        -- Even a constant key slows the scan, so the candidate is one only in a comparison.
        COLUMNS(
            CASE WHEN __cm_list("by") = [] THEN ['__cm_whole'] ELSE __cm_list("by") END
            || CASE WHEN has_candidate THEN ['__cm_candidate'] ELSE [] END
        ),
        CASE WHEN __cm_is_weighed(weight, frequency) THEN actual END AS __cm_actual,
        struct_extract(
            {label: predicted, scored: scored},
            CASE WHEN uses_scores THEN 'scored' ELSE 'label' END
        ) AS __cm_predicted,
        CASE WHEN has_candidate THEN bool_and(uses_scores) END AS __cm_uses_scores,
        CASE
            WHEN __cm_omitted(min(frequency)) THEN count(*)
            ELSE sum(CASE WHEN __cm_is_known(frequency) THEN frequency::BIGINT ELSE 1 END)::BIGINT
        END AS __cm_row_count,
        struct_extract(
            {plain: __cm_row_count, weighted: CASE WHEN NOT __cm_omitted(min(weight)) THEN
                coalesce(sum(__cm_number(weight) * coalesce(__cm_number(frequency), 1)), 0) END},
            CASE WHEN __cm_omitted(min(weight)) THEN 'plain' ELSE 'weighted' END
        ) AS __cm_weight,
        CASE
            WHEN __cm_omitted(min(weight)) THEN __cm_row_count
            ELSE coalesce(sum(__cm_number(weight) ** 2 * coalesce(__cm_number(frequency), 1)), 0)
        END AS __cm_squares,
        [__cm_name(actual), __cm_name(predicted),
         CASE WHEN has_candidate THEN __cm_name(candidate) ELSE 'NULL' END] AS __cm_names
    FROM (
        SELECT *, true AS __cm_whole, struct_extract(
            {label: candidate, scored: scored_candidate},
            CASE WHEN uses_scores THEN 'scored' ELSE 'label' END
        ) AS __cm_candidate
        FROM __cm_source(source)
    )
    -- The checks stand in a WHERE, which no outer query can prune.
    WHERE options_pass AND __cm_takes_part(weight, frequency)
      AND (NOT flags_only OR __cm_guard(actual, __cm_is_weightless(weight, frequency)))
      AND (NOT flags_only OR uses_scores OR __cm_guard(predicted, __cm_is_weightless(weight, frequency)))
      AND (NOT flags_only OR uses_scores OR __cm_guard(candidate, __cm_is_weightless(weight, frequency)))
    GROUP BY ALL
)
FROM query(
    'SELECT {' || __cm_per_key("by", '@: @, ') || '__cm_whole: true} AS segment,
        __cm_actual AS actual, __cm_predicted AS predicted,
        ' || CASE WHEN has_candidate THEN '__cm_candidate' ELSE 'NULL::BOOLEAN' END || ' AS candidate,
        __cm_row_count AS row_count, __cm_weight AS weight, __cm_squares AS squares,
        CASE WHEN __cm_uses_scores THEN [__cm_names[1], ''NULL'', ''NULL''] ELSE __cm_names END AS names
    FROM __cm_counted'
    -- Without keys, an empty table is still one segment.
    || CASE WHEN __cm_list("by") = [] THEN
        ' UNION ALL SELECT {__cm_whole: true}, NULL, NULL, NULL, 0, 0, 0, NULL' ELSE '' END
);
