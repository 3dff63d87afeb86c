-- confmat_sql: confusion matrices and their ratios by segment, in pure DuckDB SQL (1.4.2 or later).
--
--     .read confmat.sql
--     SELECT region, cm_tp(label, pred), cm_recall(label, pred) FROM predictions GROUP BY region;
--     FROM cm_evaluate('predictions', label, cm_predict(score, 0.5), by := ['region']);
--
-- Names that start with __cm_ are internal.
-- Generated from sql/src and the metric catalogue by `python -m confmat_sql.codegen`.

-- Values ------------------------------------------------------------------------------------------
-- A CASE on typeof() is settled when the query is planned, so other types' branches cost nothing.
-- Each mention of a parameter is planned again, though, so these macros keep mentions few.

CREATE OR REPLACE MACRO __cm_omitted(x) AS typeof([x]) = '"NULL"[]';

CREATE OR REPLACE MACRO __cm_is_integer(x) AS
    typeof(x) IN ('TINYINT', 'SMALLINT', 'INTEGER', 'BIGINT', 'UTINYINT', 'USMALLINT', 'UINTEGER');

CREATE OR REPLACE MACRO __cm_is_float(x) AS typeof(x) IN ('FLOAT', 'DOUBLE');

CREATE OR REPLACE MACRO __cm_trim(x) AS regexp_replace(x, '^[\s\pZ]+|[\s\pZ]+$', '', 'g');

-- One spelling per label: ' Spam' is 'spam'; 1, 1.0 and true are '1'; a missing label is NULL.
CREATE OR REPLACE MACRO __cm_canonical(x) AS
    list_transform(
        [regexp_replace(lower(__cm_trim(x::VARCHAR)), '^(-?\d+)(\.0*|,00?)$', '\1')],
        lambda __cm_text: CASE
            WHEN __cm_text = 'true' THEN '1'
            WHEN __cm_text IN ('false', '-0') THEN '0'
            WHEN __cm_text NOT IN ('', 'na', 'n/a', 'null', 'nan', '-nan') THEN __cm_text
        END
    )[1];

-- A DOUBLE, where text that means missing is NULL.
CREATE OR REPLACE MACRO __cm_double(x) AS CASE
    WHEN typeof(x) <> 'VARCHAR' OR lower(trim(x::VARCHAR)) NOT IN ('', 'na', 'n/a', 'null')
    THEN x::DOUBLE
END;

-- False for NaN. Parquet statistics leave NaN out, and would fold isnan() or a comparison.
CREATE OR REPLACE MACRO __cm_is_known(x) AS
    isfinite(__cm_double(x)) OR isinf(TRY_CAST(x AS DOUBLE));

CREATE OR REPLACE MACRO __cm_number(x) AS CASE WHEN __cm_is_known(x) THEN x::DOUBLE END;

-- A threshold at the precision of the scores. A decimal goes through text, which rounds correctly.
CREATE OR REPLACE MACRO __cm_threshold(threshold, is_single) AS CASE
    WHEN is_single AND abs(threshold::DOUBLE) < 3.4e38 THEN threshold::DOUBLE::FLOAT::DOUBLE
    WHEN typeof(threshold) LIKE 'DECIMAL%' THEN threshold::VARCHAR::DOUBLE
    ELSE threshold::DOUBLE
END;

-- Returns score >= threshold, or NULL where either is NULL or NaN.
CREATE OR REPLACE MACRO cm_predict(score, threshold) AS CASE
    WHEN __cm_is_known(threshold) AND __cm_is_known(score)
    THEN score::DOUBLE >= __cm_threshold(threshold, typeof(score) = 'FLOAT')
END;

-- The user's name for an argument, within an aggregate query. The count is run, but is cheap.
CREATE OR REPLACE MACRO __cm_name(x) AS regexp_extract(alias(count(x)), '\((.*)\)', 1);

CREATE OR REPLACE MACRO __cm_listed(items) AS
    '"' || list_aggregate(list_sort(items)[:8], 'string_agg', '", "') || '"'
    || CASE WHEN len(items) > 8 THEN ' and ' || (len(items) - 8) || ' more' ELSE '' END;

CREATE OR REPLACE MACRO __cm_unquoted(name) AS CASE
    WHEN name NOT SIMILAR TO '''[^'']*''' THEN true
    ELSE error(name || ' is a constant, not a column. Fix: write the name without single quotes.')
END;

CREATE OR REPLACE MACRO __cm_unclear(name, seen) AS CASE WHEN __cm_unquoted(name) THEN error(
    'Column ' || name || ' does not hold true/false, yes/no or 0/1, so the positive class is'
    || ' unclear. Values seen: ' || seen || '. Fix: name the class that you detect, as in'
    || ' positive := ''spam'' or label = ''spam''; for scores, use cm_predict(score, threshold).'
) END;

CREATE OR REPLACE MACRO __cm_bad_weight(name, value) AS error(
    'Column ' || name || ' holds ' || value || ', and a weight or count cannot be negative or'
    || ' infinite. Fix: correct those rows, or filter them out.'
);

-- Aggregates --------------------------------------------------------------------------------------

-- A label as a BOOLEAN. Integers are checked once per group, in __cm_labels_pass.
CREATE OR REPLACE MACRO __cm_flag(x) AS CASE
    WHEN typeof(x) = 'BOOLEAN' OR __cm_is_integer(x) THEN x::BOOLEAN
    WHEN CASE
        WHEN __cm_is_float(x) THEN TRY_CAST(x AS DOUBLE) IN (0, 1) AND __cm_is_known(x)
        ELSE TRY_CAST(x::VARCHAR AS BOOLEAN) IS NOT NULL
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

-- Metrics -----------------------------------------------------------------------------------------

-- Returns the cell tp.
CREATE OR REPLACE MACRO cm_tp(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_c.tp)[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_c.tp)[1];

-- Returns the cell fn.
CREATE OR REPLACE MACRO cm_fn(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_c.fn)[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_c.fn)[1];

-- Returns the cell fp.
CREATE OR REPLACE MACRO cm_fp(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_c.fp)[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_c.fp)[1];

-- Returns the cell tn.
CREATE OR REPLACE MACRO cm_tn(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_c.tn)[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_c.tn)[1];

-- accuracy = (tp + tn) / n
CREATE OR REPLACE MACRO __cm_accuracy(tp, fn, fp, tn) AS
    ((CAST(tp AS DOUBLE) + CAST(tn AS DOUBLE)) / NULLIF((((CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)) + CAST(fp AS DOUBLE)) + CAST(tn AS DOUBLE)), 0));

-- Share of all rows that the model got right. NULL when undefined.
CREATE OR REPLACE MACRO cm_accuracy(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_accuracy(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_accuracy(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_accuracy(tp, fn, fp, tn);

-- prevalence = (tp + fn) / n
CREATE OR REPLACE MACRO __cm_prevalence(tp, fn, fp, tn) AS
    ((CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)) / NULLIF((((CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)) + CAST(fp AS DOUBLE)) + CAST(tn AS DOUBLE)), 0));

-- Share of all rows that are actually positive. NULL when undefined.
CREATE OR REPLACE MACRO cm_prevalence(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_prevalence(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_prevalence(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_prevalence(tp, fn, fp, tn);

-- precision = tp / (tp + fp)
CREATE OR REPLACE MACRO __cm_precision(tp, fn, fp, tn) AS
    (CAST(tp AS DOUBLE) / NULLIF((CAST(tp AS DOUBLE) + CAST(fp AS DOUBLE)), 0));

-- Share of the rows flagged that are actually positive. NULL when undefined.
CREATE OR REPLACE MACRO cm_precision(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_precision(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_precision(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_precision(tp, fn, fp, tn);

CREATE OR REPLACE MACRO __cm_ppv(tp, fn, fp, tn) AS
    __cm_precision(tp, fn, fp, tn);

-- recall = tp / (tp + fn)
CREATE OR REPLACE MACRO __cm_recall(tp, fn, fp, tn) AS
    (CAST(tp AS DOUBLE) / NULLIF((CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)), 0));

-- Share of the actual positives that the model flagged. NULL when undefined.
CREATE OR REPLACE MACRO cm_recall(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_recall(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_recall(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_recall(tp, fn, fp, tn);

CREATE OR REPLACE MACRO __cm_sensitivity(tp, fn, fp, tn) AS
    __cm_recall(tp, fn, fp, tn);

CREATE OR REPLACE MACRO __cm_tpr(tp, fn, fp, tn) AS
    __cm_recall(tp, fn, fp, tn);

-- specificity = tn / (tn + fp)
CREATE OR REPLACE MACRO __cm_specificity(tp, fn, fp, tn) AS
    (CAST(tn AS DOUBLE) / NULLIF((CAST(tn AS DOUBLE) + CAST(fp AS DOUBLE)), 0));

-- Share of the actual negatives that the model cleared. NULL when undefined.
CREATE OR REPLACE MACRO cm_specificity(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_specificity(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_specificity(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_specificity(tp, fn, fp, tn);

CREATE OR REPLACE MACRO __cm_tnr(tp, fn, fp, tn) AS
    __cm_specificity(tp, fn, fp, tn);

-- npv = tn / (tn + fn)
CREATE OR REPLACE MACRO __cm_npv(tp, fn, fp, tn) AS
    (CAST(tn AS DOUBLE) / NULLIF((CAST(tn AS DOUBLE) + CAST(fn AS DOUBLE)), 0));

-- Share of the rows cleared that are actually negative. NULL when undefined.
CREATE OR REPLACE MACRO cm_npv(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_npv(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_npv(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_npv(tp, fn, fp, tn);

-- f1 = 2*tp / (2*tp + fn + fp)
CREATE OR REPLACE MACRO __cm_f1(tp, fn, fp, tn) AS
    ((CAST('2' AS DOUBLE) * CAST(tp AS DOUBLE)) / NULLIF((((CAST('2' AS DOUBLE) * CAST(tp AS DOUBLE)) + CAST(fn AS DOUBLE)) + CAST(fp AS DOUBLE)), 0));

-- Harmonic mean of precision and recall. NULL when undefined.
CREATE OR REPLACE MACRO cm_f1(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_f1(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_f1(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_f1(tp, fn, fp, tn);

-- f2 = 5*tp / (5*tp + 4*fn + fp)
CREATE OR REPLACE MACRO __cm_f2(tp, fn, fp, tn) AS
    ((CAST('5' AS DOUBLE) * CAST(tp AS DOUBLE)) / NULLIF((((CAST('5' AS DOUBLE) * CAST(tp AS DOUBLE)) + (CAST('4' AS DOUBLE) * CAST(fn AS DOUBLE))) + CAST(fp AS DOUBLE)), 0));

-- Like F1, with recall twice as important as precision. NULL when undefined.
CREATE OR REPLACE MACRO cm_f2(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_f2(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_f2(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_f2(tp, fn, fp, tn);

-- f05 = 5*tp / (5*tp + fn + 4*fp)
CREATE OR REPLACE MACRO __cm_f05(tp, fn, fp, tn) AS
    ((CAST('5' AS DOUBLE) * CAST(tp AS DOUBLE)) / NULLIF((((CAST('5' AS DOUBLE) * CAST(tp AS DOUBLE)) + CAST(fn AS DOUBLE)) + (CAST('4' AS DOUBLE) * CAST(fp AS DOUBLE))), 0));

-- Like F1, with precision twice as important as recall. NULL when undefined.
CREATE OR REPLACE MACRO cm_f05(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_f05(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_f05(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_f05(tp, fn, fp, tn);

-- balanced_accuracy = (recall + specificity) / 2
CREATE OR REPLACE MACRO __cm_balanced_accuracy(tp, fn, fp, tn) AS
    (((CAST(tp AS DOUBLE) / NULLIF((CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)), 0)) + (CAST(tn AS DOUBLE) / NULLIF((CAST(tn AS DOUBLE) + CAST(fp AS DOUBLE)), 0))) / NULLIF(CAST('2' AS DOUBLE), 0));

-- Accuracy if both classes were equally common. NULL when undefined.
CREATE OR REPLACE MACRO cm_balanced_accuracy(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_balanced_accuracy(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_balanced_accuracy(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_balanced_accuracy(tp, fn, fp, tn);

-- mcc = (tp*tn - fp*fn) / sqrt(((tp + fp) * (tn + fn)) * ((tp + fn) * (tn + fp)))
CREATE OR REPLACE MACRO __cm_mcc(tp, fn, fp, tn) AS
    (((CAST(tp AS DOUBLE) * CAST(tn AS DOUBLE)) - (CAST(fp AS DOUBLE) * CAST(fn AS DOUBLE))) / NULLIF(CASE WHEN (((CAST(tp AS DOUBLE) + CAST(fp AS DOUBLE)) * (CAST(tn AS DOUBLE) + CAST(fn AS DOUBLE))) * ((CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)) * (CAST(tn AS DOUBLE) + CAST(fp AS DOUBLE)))) >= 0 THEN SQRT((((CAST(tp AS DOUBLE) + CAST(fp AS DOUBLE)) * (CAST(tn AS DOUBLE) + CAST(fn AS DOUBLE))) * ((CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)) * (CAST(tn AS DOUBLE) + CAST(fp AS DOUBLE))))) END, 0));

-- Matthews correlation of actual with predicted, from -1 to 1. NULL when undefined.
CREATE OR REPLACE MACRO cm_mcc(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_mcc(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_mcc(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_mcc(tp, fn, fp, tn);

-- kappa = 2 * (tp*tn - fp*fn) / ((tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))
CREATE OR REPLACE MACRO __cm_kappa(tp, fn, fp, tn) AS
    ((CAST('2' AS DOUBLE) * ((CAST(tp AS DOUBLE) * CAST(tn AS DOUBLE)) - (CAST(fp AS DOUBLE) * CAST(fn AS DOUBLE)))) / NULLIF((((CAST(tp AS DOUBLE) + CAST(fp AS DOUBLE)) * (CAST(fp AS DOUBLE) + CAST(tn AS DOUBLE))) + ((CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)) * (CAST(fn AS DOUBLE) + CAST(tn AS DOUBLE)))), 0));

-- Cohen's agreement beyond chance: 0 for guessing, 1 for perfect. NULL when undefined.
CREATE OR REPLACE MACRO cm_kappa(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_kappa(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_kappa(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_kappa(tp, fn, fp, tn);

-- error_rate = (fn + fp) / n
CREATE OR REPLACE MACRO __cm_error_rate(tp, fn, fp, tn) AS
    ((CAST(fn AS DOUBLE) + CAST(fp AS DOUBLE)) / NULLIF((((CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)) + CAST(fp AS DOUBLE)) + CAST(tn AS DOUBLE)), 0));

-- Share of all rows that the model got wrong. NULL when undefined.
CREATE OR REPLACE MACRO cm_error_rate(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_error_rate(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_error_rate(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_error_rate(tp, fn, fp, tn);

-- fpr = fp / (fp + tn)
CREATE OR REPLACE MACRO __cm_fpr(tp, fn, fp, tn) AS
    (CAST(fp AS DOUBLE) / NULLIF((CAST(fp AS DOUBLE) + CAST(tn AS DOUBLE)), 0));

-- False positive rate: share of the actual negatives that the model flagged. NULL when undefined.
CREATE OR REPLACE MACRO cm_fpr(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_fpr(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_fpr(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_fpr(tp, fn, fp, tn);

-- fnr = fn / (fn + tp)
CREATE OR REPLACE MACRO __cm_fnr(tp, fn, fp, tn) AS
    (CAST(fn AS DOUBLE) / NULLIF((CAST(fn AS DOUBLE) + CAST(tp AS DOUBLE)), 0));

-- False negative rate: share of the actual positives that the model missed. NULL when undefined.
CREATE OR REPLACE MACRO cm_fnr(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_fnr(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_fnr(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_fnr(tp, fn, fp, tn);

-- fdr = fp / (fp + tp)
CREATE OR REPLACE MACRO __cm_fdr(tp, fn, fp, tn) AS
    (CAST(fp AS DOUBLE) / NULLIF((CAST(fp AS DOUBLE) + CAST(tp AS DOUBLE)), 0));

-- False discovery rate: share of the rows flagged that are actually negative. NULL when undefined.
CREATE OR REPLACE MACRO cm_fdr(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_fdr(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_fdr(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_fdr(tp, fn, fp, tn);

-- false_omission_rate = fn / (fn + tn)
CREATE OR REPLACE MACRO __cm_false_omission_rate(tp, fn, fp, tn) AS
    (CAST(fn AS DOUBLE) / NULLIF((CAST(fn AS DOUBLE) + CAST(tn AS DOUBLE)), 0));

-- Share of the rows cleared that are actually positive. NULL when undefined.
CREATE OR REPLACE MACRO cm_false_omission_rate(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_false_omission_rate(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_false_omission_rate(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_false_omission_rate(tp, fn, fp, tn);

-- selection_rate = (tp + fp) / n
CREATE OR REPLACE MACRO __cm_selection_rate(tp, fn, fp, tn) AS
    ((CAST(tp AS DOUBLE) + CAST(fp AS DOUBLE)) / NULLIF((((CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)) + CAST(fp AS DOUBLE)) + CAST(tn AS DOUBLE)), 0));

-- Share of all rows that the model flagged. NULL when undefined.
CREATE OR REPLACE MACRO cm_selection_rate(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_selection_rate(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_selection_rate(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_selection_rate(tp, fn, fp, tn);

-- informedness = recall - fpr
CREATE OR REPLACE MACRO __cm_informedness(tp, fn, fp, tn) AS
    ((CAST(tp AS DOUBLE) / NULLIF((CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)), 0)) - (CAST(fp AS DOUBLE) / NULLIF((CAST(fp AS DOUBLE) + CAST(tn AS DOUBLE)), 0)));

-- Youden's J, recall + specificity - 1: 0 for guessing, 1 for perfect. NULL when undefined.
CREATE OR REPLACE MACRO cm_informedness(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_informedness(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_informedness(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_informedness(tp, fn, fp, tn);

-- markedness = precision - false_omission_rate
CREATE OR REPLACE MACRO __cm_markedness(tp, fn, fp, tn) AS
    ((CAST(tp AS DOUBLE) / NULLIF((CAST(tp AS DOUBLE) + CAST(fp AS DOUBLE)), 0)) - (CAST(fn AS DOUBLE) / NULLIF((CAST(fn AS DOUBLE) + CAST(tn AS DOUBLE)), 0)));

-- Precision + NPV - 1: how much a flag tells about the actual class. NULL when undefined.
CREATE OR REPLACE MACRO cm_markedness(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_markedness(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_markedness(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_markedness(tp, fn, fp, tn);

-- jaccard = tp / (tp + fn + fp)
CREATE OR REPLACE MACRO __cm_jaccard(tp, fn, fp, tn) AS
    (CAST(tp AS DOUBLE) / NULLIF(((CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)) + CAST(fp AS DOUBLE)), 0));

-- Share of the rows that are positive or flagged that are both. NULL when undefined.
CREATE OR REPLACE MACRO cm_jaccard(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_jaccard(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_jaccard(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_jaccard(tp, fn, fp, tn);

-- gmean = sqrt(recall * specificity)
CREATE OR REPLACE MACRO __cm_gmean(tp, fn, fp, tn) AS
    CASE WHEN ((CAST(tp AS DOUBLE) / NULLIF((CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)), 0)) * (CAST(tn AS DOUBLE) / NULLIF((CAST(tn AS DOUBLE) + CAST(fp AS DOUBLE)), 0))) >= 0 THEN SQRT(((CAST(tp AS DOUBLE) / NULLIF((CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)), 0)) * (CAST(tn AS DOUBLE) / NULLIF((CAST(tn AS DOUBLE) + CAST(fp AS DOUBLE)), 0)))) END;

-- Geometric mean of recall and specificity. NULL when undefined.
CREATE OR REPLACE MACRO cm_gmean(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_gmean(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_gmean(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_gmean(tp, fn, fp, tn);

-- lift = precision / prevalence
CREATE OR REPLACE MACRO __cm_lift(tp, fn, fp, tn) AS
    ((CAST(tp AS DOUBLE) / NULLIF((CAST(tp AS DOUBLE) + CAST(fp AS DOUBLE)), 0)) / NULLIF(((CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)) / NULLIF((((CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)) + CAST(fp AS DOUBLE)) + CAST(tn AS DOUBLE)), 0)), 0));

-- How many times likelier a flagged row is to be positive than any row. NULL when undefined.
CREATE OR REPLACE MACRO cm_lift(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_lift(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_lift(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_lift(tp, fn, fp, tn);

-- lr_positive = recall / fpr
CREATE OR REPLACE MACRO __cm_lr_positive(tp, fn, fp, tn) AS
    ((CAST(tp AS DOUBLE) / NULLIF((CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)), 0)) / NULLIF((CAST(fp AS DOUBLE) / NULLIF((CAST(fp AS DOUBLE) + CAST(tn AS DOUBLE)), 0)), 0));

-- Factor by which a flag multiplies the odds of being positive. NULL when undefined.
CREATE OR REPLACE MACRO cm_lr_positive(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_lr_positive(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_lr_positive(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_lr_positive(tp, fn, fp, tn);

-- lr_negative = fnr / specificity
CREATE OR REPLACE MACRO __cm_lr_negative(tp, fn, fp, tn) AS
    ((CAST(fn AS DOUBLE) / NULLIF((CAST(fn AS DOUBLE) + CAST(tp AS DOUBLE)), 0)) / NULLIF((CAST(tn AS DOUBLE) / NULLIF((CAST(tn AS DOUBLE) + CAST(fp AS DOUBLE)), 0)), 0));

-- Factor by which being cleared multiplies the odds of being positive. NULL when undefined.
CREATE OR REPLACE MACRO cm_lr_negative(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_lr_negative(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_lr_negative(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_lr_negative(tp, fn, fp, tn);

-- odds_ratio = (tp*tn) / (fp*fn)
CREATE OR REPLACE MACRO __cm_odds_ratio(tp, fn, fp, tn) AS
    ((CAST(tp AS DOUBLE) * CAST(tn AS DOUBLE)) / NULLIF((CAST(fp AS DOUBLE) * CAST(fn AS DOUBLE)), 0));

-- Odds of a flag among the positives, over its odds among the negatives. NULL when undefined.
CREATE OR REPLACE MACRO cm_odds_ratio(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_odds_ratio(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_odds_ratio(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_odds_ratio(tp, fn, fp, tn);

-- baseline_accuracy = max(tp + fn, fp + tn) / n
CREATE OR REPLACE MACRO __cm_baseline_accuracy(tp, fn, fp, tn) AS
    (CASE WHEN (CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)) >= (CAST(fp AS DOUBLE) + CAST(tn AS DOUBLE)) THEN (CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)) WHEN (CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)) < (CAST(fp AS DOUBLE) + CAST(tn AS DOUBLE)) THEN (CAST(fp AS DOUBLE) + CAST(tn AS DOUBLE)) END / NULLIF((((CAST(tp AS DOUBLE) + CAST(fn AS DOUBLE)) + CAST(fp AS DOUBLE)) + CAST(tn AS DOUBLE)), 0));

-- Accuracy of always answering the larger class. NULL when undefined.
CREATE OR REPLACE MACRO cm_baseline_accuracy(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: __cm_baseline_accuracy(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: __cm_baseline_accuracy(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn))[1],
(tp, fn, fp, tn) AS
    __cm_baseline_accuracy(tp, fn, fp, tn);

-- Returns a STRUCT of cm_evaluate's columns.
CREATE OR REPLACE MACRO cm_metrics(actual, predicted) AS
    list_transform([cm_counts(actual, predicted)], lambda __cm_c: {
        n: __cm_c.tp + __cm_c.fn + __cm_c.fp + __cm_c.tn,
        tp: __cm_c.tp,
        fn: __cm_c.fn,
        fp: __cm_c.fp,
        tn: __cm_c.tn,
        missing: __cm_c.missing,
        accuracy: __cm_accuracy(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn),
        prevalence: __cm_prevalence(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn),
        precision: __cm_precision(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn),
        recall: __cm_recall(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn),
        specificity: __cm_specificity(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn),
        npv: __cm_npv(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn)
    })[1],
(actual, predicted, weight) AS
    list_transform([cm_counts(actual, predicted, weight)], lambda __cm_c: {
        n: __cm_c.tp + __cm_c.fn + __cm_c.fp + __cm_c.tn,
        tp: __cm_c.tp,
        fn: __cm_c.fn,
        fp: __cm_c.fp,
        tn: __cm_c.tn,
        missing: __cm_c.missing,
        accuracy: __cm_accuracy(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn),
        prevalence: __cm_prevalence(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn),
        precision: __cm_precision(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn),
        recall: __cm_recall(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn),
        specificity: __cm_specificity(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn),
        npv: __cm_npv(__cm_c.tp, __cm_c.fn, __cm_c.fp, __cm_c.tn)
    })[1];

CREATE OR REPLACE MACRO __cm_default_metrics() AS
    ['accuracy', 'prevalence', 'precision', 'recall', 'specificity', 'npv'];

CREATE OR REPLACE MACRO __cm_all_metrics() AS
    ['accuracy', 'prevalence', 'precision', 'recall', 'specificity', 'npv', 'f1', 'f2', 'f05', 'balanced_accuracy', 'mcc', 'kappa', 'error_rate', 'fpr', 'fnr', 'fdr', 'false_omission_rate', 'selection_rate', 'informedness', 'markedness', 'jaccard', 'gmean', 'lift', 'lr_positive', 'lr_negative', 'odds_ratio', 'baseline_accuracy'];

CREATE OR REPLACE MACRO __cm_metric_names() AS
    ['accuracy', 'prevalence', 'precision', 'ppv', 'recall', 'sensitivity', 'tpr', 'specificity', 'tnr', 'npv', 'f1', 'f2', 'f05', 'balanced_accuracy', 'mcc', 'kappa', 'error_rate', 'fpr', 'fnr', 'fdr', 'false_omission_rate', 'selection_rate', 'informedness', 'markedness', 'jaccard', 'gmean', 'lift', 'lr_positive', 'lr_negative', 'odds_ratio', 'baseline_accuracy'];

-- Options -----------------------------------------------------------------------------------------
-- Options choose a result's columns by writing the text for query(). Only names of keys and
-- metrics go into that text, quoted or checked. Users' expressions never do.

CREATE OR REPLACE MACRO __cm_list(option) AS CASE
    WHEN typeof(option) = 'VARCHAR' THEN [option::VARCHAR]
    ELSE coalesce(option::VARCHAR[], [])
END;

CREATE OR REPLACE MACRO __cm_joined(texts) AS coalesce(list_aggregate(texts, 'string_agg', ''), '');

-- `pattern` once per key, with the key's quoted name for each @.
CREATE OR REPLACE MACRO __cm_per_key("by", pattern) AS __cm_joined(list_transform(
    __cm_list("by"), lambda __cm_key: replace(pattern, '@', '"' || replace(__cm_key, '"', '""') || '"')
));

CREATE OR REPLACE MACRO __cm_choice(kind, value, choices) AS CASE
    WHEN list_contains(choices, value) THEN value
    ELSE error('There is no ' || kind || ' "' || coalesce(value, 'NULL') || '". Did you mean "'
        || list_max(list_transform(choices, lambda __cm_name: {
            likeness: jaro_winkler_similarity(__cm_name, coalesce(value, '')), name: __cm_name
        })).name || '"?')
END;

CREATE OR REPLACE MACRO __cm_metrics(metrics) AS CASE
    WHEN metrics IS NULL THEN __cm_default_metrics()
    WHEN __cm_list(metrics) = ['all'] THEN __cm_all_metrics()
    ELSE list_transform(
        list_filter(__cm_list(metrics), lambda __cm_metric, __cm_place:
            list_position(__cm_list(metrics), __cm_metric) = __cm_place),
        lambda __cm_metric: __cm_choice('metric', lower(trim(__cm_metric)), __cm_metric_names())
    )
END;

-- `pattern` once per metric, with the metric's name for each @.
CREATE OR REPLACE MACRO __cm_per_metric(metrics, pattern) AS __cm_joined(
    list_transform(__cm_metrics(metrics), lambda __cm_metric: replace(pattern, '@', __cm_metric))
);

-- The text that gives a result: the keys in `segment`, then the columns `names`, sorted by key.
CREATE OR REPLACE MACRO __cm_result("by", names, source, first_order := '', last_order := '') AS
    list_transform([names], lambda __cm_names: CASE
        WHEN list_has_any(
            list_transform(__cm_list("by"), lambda __cm_key: lower(__cm_key)), __cm_names
        ) THEN error('A key in `by` has the name of a column of the result. '
            || 'Fix: rename that column, as in SELECT * RENAME (n AS n_key).')
        ELSE 'SELECT ' || __cm_per_key("by", 'segment.@ AS @, ')
            || list_aggregate(__cm_names, 'string_agg', ', ') || ' FROM ' || source
            || ' ORDER BY ' || first_order || __cm_per_key("by", 'segment.@ ASC NULLS LAST, ')
            || last_order || 'segment IS NULL'
    END)[1];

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

CREATE OR REPLACE MACRO __cm_takes_part(weight, frequency) AS CASE
    WHEN __cm_omitted(frequency) THEN __cm_weight(weight) IS DISTINCT FROM 0
    WHEN __cm_weight(frequency) % 1 <> 0 THEN error(
        'Column ' || alias(frequency) || ' holds ' || frequency || ', and a frequency is a whole'
        || ' number. Fix: for sampling or importance weights, pass weight :=.'
    )
    ELSE __cm_weight(weight) IS DISTINCT FROM 0 AND __cm_number(frequency) IS DISTINCT FROM 0
END;

-- Returns segment, actual, predicted, candidate, row_count, weight, squares and names.
-- `scored` stands in for an omitted `predicted`. `weight` is `row_count` when there are no weights.
CREATE OR REPLACE MACRO __cm_tally(
    source, "by", actual, predicted, candidate, scored, weight, frequency, flags_only, options_pass
) AS TABLE
WITH __cm_counted AS (
    SELECT
        COLUMNS(CASE WHEN __cm_list("by") = [] THEN ['__cm_whole'] ELSE __cm_list("by") END),
        CASE
            WHEN (__cm_omitted(weight) OR __cm_is_known(weight))
             AND (__cm_omitted(frequency) OR __cm_is_known(frequency))
            THEN actual
        END AS __cm_actual,
        struct_extract(
            {label: predicted, scored: scored},
            CASE WHEN __cm_omitted(predicted) THEN 'scored' ELSE 'label' END
        ) AS __cm_predicted,
        candidate AS __cm_candidate,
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
        [__cm_name(actual), __cm_name(predicted), __cm_name(candidate)] AS __cm_names
    FROM (SELECT *, true AS __cm_whole FROM query_table(source))
    -- The checks stand in a WHERE, which no outer query can prune.
    WHERE options_pass AND __cm_takes_part(weight, frequency)
      AND (NOT flags_only OR __cm_guard(actual, __cm_is_weightless(weight, frequency)))
      AND (NOT flags_only OR __cm_guard(predicted, __cm_is_weightless(weight, frequency)))
    GROUP BY ALL
)
FROM query(
    'SELECT {' || __cm_per_key("by", '@: @, ') || '__cm_whole: true} AS segment,
        __cm_actual AS actual, __cm_predicted AS predicted, __cm_candidate AS candidate,
        __cm_row_count AS row_count, __cm_weight AS weight, __cm_squares AS squares,
        __cm_names AS names
    FROM __cm_counted'
    -- Without keys, an empty table is still one segment.
    || CASE WHEN __cm_list("by") = [] THEN
        ' UNION ALL SELECT {__cm_whole: true}, NULL, NULL, NULL, 0, 0, 0, NULL' ELSE '' END
);

-- Labels ------------------------------------------------------------------------------------------
-- Which values mean positive. confmat_sql/tally/labels.py states the same rules, and one truth
-- table tests both. A column's kind follows from its values, so a CSV reads like Parquet.

CREATE OR REPLACE MACRO __cm_is_numeral(label) AS
    regexp_full_match(label, '[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?');

-- Scores are plain to see, however few rows the table has.
CREATE OR REPLACE MACRO __cm_not_scores(name, spellings) AS CASE
    WHEN len(list_filter(spellings, lambda __cm_s: TRY_CAST(__cm_s AS DOUBLE) % 1 <> 0)) <= 20 THEN true
    ELSE error('Column ' || name || ' has more than 20 different fractions, so it holds scores, not'
        || ' labels. Values seen: ' || __cm_listed(spellings)
        || '. Fix: for scores, use cm_predict(score, threshold).')
END;

-- Returns one row: for each label column, the spellings that are `positive`, and those that are
-- `listed`: the negative ones under other := 'missing', and otherwise the missing ones.
CREATE OR REPLACE MACRO __cm_meanings(tally, positive, negative, other) AS TABLE
WITH __cm_seen AS (
    SELECT
        __cm_canonical(positive) AS yes, __cm_canonical(negative) AS no,
        __cm_choice('choice for other', coalesce(other, 'error'), ['error', 'negative', 'missing']) AS strays,
        list_transform(
            [list(DISTINCT t.actual::VARCHAR), list(DISTINCT t.predicted::VARCHAR),
             list(DISTINCT t.candidate::VARCHAR)],
            lambda spellings: list_transform(
                coalesce(spellings, []), lambda s: {spelling: s, label: __cm_canonical(s)})
        ) AS seen,
        any_value(t.names) AS names
    FROM query_table(tally) AS t
),
__cm_present AS (
    SELECT *, list_transform(seen, lambda items, i: list_filter(
        items, lambda v: v.label IS NOT NULL AND names[i] <> 'NULL'
    )) AS present FROM __cm_seen
),
__cm_kinds AS (
    SELECT *, NOT __cm_is_numeral(yes) AS is_word, list_transform(present, lambda items, i: {
        name: names[i],
        labels: list_transform(items, lambda v: v.label),
        kind: CASE
            WHEN len(items) = 0 THEN CASE WHEN names[i] <> 'NULL' THEN 'empty' END
            WHEN len(list_filter(items, lambda v: NOT regexp_matches(v.spelling, '(?i)true|false')
                OR v.label NOT IN ('0', '1'))) = 0 THEN 'boolean'
            WHEN len(list_filter(items, lambda v: NOT __cm_is_numeral(v.label))) = 0 THEN 'number'
            ELSE 'text'
        END
    }) AS found FROM __cm_present
),
-- A column stands as it is when it holds a model's flags for the class named, and not its name.
__cm_standing AS (
    SELECT *, list_transform(found, lambda c: c.kind) AS kinds, list_transform(found, lambda c:
        yes IS NULL OR c.kind = 'boolean' OR c.kind = 'number' AND is_word
    ) AS stands FROM __cm_kinds
),
__cm_strays AS (
    SELECT *, list_distinct(list_filter(
        flatten(list_transform(list_filter(found, lambda c, i: NOT stands[i]), lambda c: c.labels)),
        lambda label: label <> yes
    )) AS others FROM __cm_standing
)
SELECT
    list_transform(seen, lambda items, i: list_transform(list_filter(items, lambda v: CASE
        WHEN stands[i] THEN TRY_CAST(v.label AS BOOLEAN) = (yes IS DISTINCT FROM '0')
        ELSE v.label = yes
    END), lambda v: v.spelling)) AS positives,
    list_transform(seen, lambda items, i: list_transform(list_filter(items, lambda v: CASE
        WHEN strays <> 'missing' THEN v.label IS NULL
        ELSE v.label = no OR stands[i] AND v.label IS NOT NULL
    END), lambda v: v.spelling)) AS listed,
    strays = 'missing' AS lists_negatives,
    list_transform(names, lambda name: name = 'NULL') AS is_scored
FROM __cm_strays
WHERE CASE
    WHEN positive IS NULL AND (negative IS NOT NULL OR strays <> 'error')
        THEN error('negative := and other := need positive := beside them.')
    WHEN strays = 'missing' AND negative IS NULL
        THEN error('other := ''missing'' needs negative :=, to tell the strays.')
    WHEN yes = no OR (yes IS NULL) <> (positive IS NULL) OR (no IS NULL) <> (negative IS NULL)
        THEN error('positive := and negative := must differ, and cannot be blank, NA, N/A, null or'
            || ' NaN, which mean a missing label.')
    WHEN list_contains(list_transform(found, lambda c, i: CASE
        WHEN NOT (__cm_unquoted(coalesce(c.name, '')) AND __cm_not_scores(c.name, c.labels)) THEN false
        WHEN yes IS NULL AND NOT list_has_all(['0', '1', 't', 'f', 'y', 'n', 'yes', 'no'], c.labels)
            THEN __cm_unclear(c.name, __cm_listed(c.labels))
        WHEN stands[i] AND CASE
            WHEN is_word THEN NOT (list_has_any(kinds, ['text', 'empty']) AND list_has_all(['0', '1'], c.labels))
            ELSE yes NOT IN ('0', '1') AND NOT list_has_any(kinds, ['text', 'empty', 'number'])
        END THEN error('positive := ''' || positive || ''' cannot occur in column ' || c.name
            || '. Values seen: ' || __cm_listed(c.labels) || '. Fix: pass one of those; Booleans and'
            || ' 0/1 need none; for scores, use cm_predict(score, threshold).')
    END), false) THEN false
    WHEN strays = 'error' AND (len(others) > 1 OR others[1] <> no) THEN error(
        'Beside positive := ''' || positive || ''' there should be one other label, but '
        || list_aggregate(list_filter(names, lambda name, i: len(list_intersect(found[i].labels, others)) > 0
            AND NOT stands[i]), 'string_agg', ' and ') || ' hold ' || __cm_listed(others)
        || '. Fix: check the spelling of the classes; or pass other := ''negative'' for one class'
        || ' against the rest; or pass negative := and other := ''missing'' to leave the strays'
        || ' out; for scores, use cm_predict(score, threshold).')
    ELSE true
END;

CREATE OR REPLACE MACRO __cm_decode(x, place, meanings) AS CASE
    WHEN meanings.is_scored[place] THEN TRY_CAST(x AS BOOLEAN)
    WHEN list_contains(meanings.positives[place], x::VARCHAR) THEN true
    WHEN list_contains(meanings.listed[place], x::VARCHAR) = meanings.lists_negatives THEN false
END;

-- Returns the tally with BOOLEAN labels. `scored` keeps what stood in for `predicted`.
CREATE OR REPLACE MACRO __cm_decoded(
    source, "by", actual, predicted, candidate, scored, positive, negative, other, weight, frequency,
    options_pass
) AS TABLE
WITH __cm_tallied AS MATERIALIZED (
    FROM __cm_tally(source, "by", actual, predicted, candidate, scored, weight, frequency,
        positive IS NULL, options_pass)
)
SELECT
    t.segment, __cm_decode(t.actual, 1, m) AS actual, __cm_decode(t.predicted, 2, m) AS predicted,
    __cm_decode(t.candidate, 3, m) AS candidate, t.predicted AS scored,
    t.row_count, t.weight, t.squares
FROM __cm_tallied AS t, __cm_meanings('__cm_tallied', positive, negative, other) AS m;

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

-- Returns what cm_evaluate does, from any table with tp, fn, fp and tn, summed to the grain of `by`.
CREATE OR REPLACE MACRO cm_from_counts(source, "by" := NULL, metrics := NULL, total := false) AS TABLE
WITH __cm_stored_rows AS MATERIALIZED (
    SELECT * REPLACE (
        __cm_stored(tp) AS tp, __cm_stored(fn) AS fn, __cm_stored(fp) AS fp, __cm_stored(tn) AS tn
    )
    FROM (
        FROM query_table(source)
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
__cm_cells AS (
    SELECT c.* FROM __cm_passed, query(
        'SELECT {' || __cm_per_key("by", '@: r.@, ') || '__cm_whole: true} AS segment,
            __cm_stored_sum(COLUMNS([''tp'', ''fn'', ''fp'', ''tn'']), r.tp + r.fn + r.fp + r.tn),
            coalesce(sum(r.missing), 0)::BIGINT AS missing
        FROM __cm_stored_rows AS r GROUP BY ' || __cm_per_key("by", 'r.@, ') || '()'
    ) AS c
)
FROM query(__cm_evaluation("by", metrics, total));
