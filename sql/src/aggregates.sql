-- Aggregates --------------------------------------------------------------------------------------

-- A label as a BOOLEAN. Integers are checked once per group, in __cm_labels_pass.
CREATE OR REPLACE MACRO __cm_flag(x) AS CASE
    WHEN typeof(x) = 'BOOLEAN' OR __cm_is_integer(x) THEN x::BOOLEAN
    WHEN CASE
        WHEN __cm_is_float(x) THEN TRY_CAST(x AS DOUBLE) IN (0, 1) AND __cm_is_known(x)
        ELSE typeof(x) <> 'BLOB' AND TRY_CAST(x::VARCHAR AS BOOLEAN) IS NOT NULL
    END THEN x::BOOLEAN
    WHEN __cm_canonical(x) IS NOT NULL
    THEN coalesce(TRY_CAST(__cm_canonical(x) AS BOOLEAN), __cm_unclear(alias(x), x::VARCHAR))
END;

CREATE OR REPLACE MACRO __cm_labels_pass(x, counted) AS CASE
    WHEN __cm_is_integer(min(x)) AND bit_or(TRY_CAST(counted AS BIGINT)) NOT IN (0, 1)
    THEN __cm_unclear(__cm_name(x), 'integers beside 0 and 1')
    WHEN typeof(min(x)) = 'VARCHAR' THEN __cm_unquoted(__cm_name(x))
    ELSE true
END;

CREATE OR REPLACE MACRO __cm_weight(x) AS CASE
    WHEN __cm_is_known(x) THEN CASE
        WHEN x::DOUBLE >= 0 AND x::DOUBLE < 'Infinity'::DOUBLE THEN x::DOUBLE
        ELSE __cm_bad_weight(alias(x), x)
    END
END;

CREATE OR REPLACE MACRO __cm_rows(condition) AS coalesce(count_if(condition), 0)::BIGINT;

-- True is greater than false, and a comparison is much faster than AND with NOT.
CREATE OR REPLACE MACRO __cm_cells(a, p) AS list_transform(
    [{tp: __cm_rows(a AND p), fn: __cm_rows(a > p), fp: __cm_rows(a < p),
      n: count(a > p), seen: count(*)}],
    lambda __cm_c: {
        tp: __cm_c.tp, fn: __cm_c.fn, fp: __cm_c.fp,
        tn: __cm_c.n - __cm_c.tp - __cm_c.fn - __cm_c.fp, missing: __cm_c.seen - __cm_c.n
    }
)[1], (a, p, w) AS {
    tp: coalesce(sum(w * (a AND p)::DOUBLE), 0),
    fn: coalesce(sum(w * (a > p)::DOUBLE), 0),
    fp: coalesce(sum(w * (a < p)::DOUBLE), 0),
    tn: coalesce(sum(w * (NOT (a OR p))::DOUBLE), 0),
    missing: __cm_rows(w IS NULL OR w > 0 AND (a > p) IS NULL)
};

CREATE OR REPLACE MACRO __cm_unless_weightless(x, weight) AS
    CASE WHEN __cm_number(weight) IS DISTINCT FROM 0 THEN x END;

-- Returns a STRUCT of tp, fn, fp, tn and missing. The cells are BIGINT, or DOUBLE with a weight.
CREATE OR REPLACE MACRO cm_counts(actual, predicted) AS CASE
    WHEN __cm_labels_pass(actual, actual) AND __cm_labels_pass(predicted, predicted)
    THEN __cm_cells(__cm_flag(actual), __cm_flag(predicted))
END, (actual, predicted, weight) AS CASE
    WHEN __cm_labels_pass(actual, __cm_unless_weightless(actual, weight))
     AND __cm_labels_pass(predicted, __cm_unless_weightless(predicted, weight))
    THEN __cm_cells(
        __cm_unless_weightless(__cm_flag(actual), weight),
        __cm_unless_weightless(__cm_flag(predicted), weight),
        __cm_weight(weight)
    )
END;
