-- Values ------------------------------------------------------------------------------------------
-- A CASE on typeof() is settled when the query is planned, so other types' branches cost nothing.
-- Each mention of a parameter is planned again, though, so these macros keep mentions few.

CREATE OR REPLACE MACRO __cm_omitted(x) AS typeof([x]) = '"NULL"[]';

CREATE OR REPLACE MACRO __cm_is_integer(x) AS
    typeof(x) IN ('TINYINT', 'SMALLINT', 'INTEGER', 'BIGINT', 'UTINYINT', 'USMALLINT', 'UINTEGER');

CREATE OR REPLACE MACRO __cm_is_float(x) AS typeof(x) IN ('FLOAT', 'DOUBLE');

CREATE OR REPLACE MACRO __cm_trim(x) AS regexp_replace(x, '^[\s\pZ]+|[\s\pZ]+$', '', 'g');

-- A label as text. Bytes are UTF-8.
CREATE OR REPLACE MACRO __cm_text(x) AS
    CASE WHEN typeof(x) = 'BLOB' THEN decode(x::VARCHAR::BLOB) ELSE x::VARCHAR END;

-- One spelling per label: ' Spam' is 'spam'; 1, +1, 1.0 and true are '1'; a missing label is NULL.
CREATE OR REPLACE MACRO __cm_canonical(x) AS
    list_transform([lower(__cm_trim(nfc_normalize(__cm_text(x))))], lambda __cm_label: regexp_replace(
        CASE
            WHEN __cm_label = 'true' THEN '1'
            WHEN __cm_label = 'false' THEN '0'
            WHEN regexp_full_match(__cm_label, __cm_whole_number_pattern())
            THEN regexp_extract(__cm_label, __cm_whole_number_pattern(), 1)
            WHEN regexp_full_match(__cm_label, __cm_number_pattern())
            THEN regexp_replace(TRY_CAST(__cm_label AS DOUBLE)::VARCHAR, '\.0$', '')
            WHEN NOT list_contains(__cm_missing_words(), __cm_label) THEN __cm_label
        END, '^-0$', '0'
    ))[1];

-- A DOUBLE, where text that means missing is NULL.
CREATE OR REPLACE MACRO __cm_double(x) AS CASE
    WHEN typeof(x) <> 'VARCHAR' OR NOT list_contains(__cm_missing_words(), lower(trim(x::VARCHAR)))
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
    || ' positive := ''spam'', predicted_positive := ''LABEL_1'' or label = ''spam''; for many classes,'
    || ' use cm_per_class, cm_average or cm_matrix; for scores, use cm_predict(score, threshold).'
) END;

CREATE OR REPLACE MACRO __cm_bad_weight(name, value) AS error(
    'Column ' || name || ' holds ' || value || ', and a weight or count cannot be negative or'
    || ' infinite. Fix: correct those rows, or filter them out.'
);
