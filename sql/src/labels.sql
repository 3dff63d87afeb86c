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
            lambda spellings: CASE
                WHEN len(spellings) > CASE WHEN other IN ('negative', 'missing') THEN 1000000 ELSE 1000 END
                THEN error('A label column has so many different values that it holds scores or ids.'
                    || ' Values seen: ' || __cm_listed(spellings[:5]) || '. Fix: name the column of labels;'
                    || ' for scores, use cm_predict(score, threshold).')
                ELSE list_transform(coalesce(spellings, []), lambda s: {spelling: s, label: __cm_canonical(s)})
            END
        ) AS seen,
        any_value(t.names) AS names
    FROM (
        SELECT actual, CASE WHEN names[2] <> 'NULL' THEN predicted END AS predicted, candidate,
            any_value(names) AS names
        FROM query_table(tally) GROUP BY ALL
    ) AS t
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

CREATE OR REPLACE MACRO __cm_decode(x, place, meanings, positive) AS CASE
    WHEN positive IS NULL AND (typeof(x) = 'BOOLEAN' OR __cm_is_integer(x)) THEN x::BOOLEAN
    WHEN meanings.is_scored[place] THEN TRY_CAST(x AS BOOLEAN)
    WHEN list_contains(meanings.positives[place], x::VARCHAR) THEN true
    WHEN list_contains(meanings.listed[place], x::VARCHAR) = meanings.lists_negatives THEN false
END;

-- Returns the tally with BOOLEAN labels. `scored` keeps what stood in for `predicted`.
CREATE OR REPLACE MACRO __cm_decoded(
    source, "by", actual, predicted, candidate, uses_scores, scored, scored_candidate,
    positive, negative, other, weight, frequency, options_pass, has_candidate := false
) AS TABLE
WITH __cm_tallied AS MATERIALIZED (
    FROM __cm_tally(source, "by", actual, predicted, candidate, uses_scores, scored, scored_candidate,
        weight, frequency, positive IS NULL, options_pass, has_candidate)
)
SELECT
    t.segment, __cm_decode(t.actual, 1, m, positive) AS actual, __cm_decode(t.predicted, 2, m, positive) AS predicted,
    __cm_decode(t.candidate, 3, m, positive) AS candidate, t.predicted AS scored,
    t.row_count, t.weight, t.squares
FROM __cm_tallied AS t, __cm_meanings('__cm_tallied', positive, negative, other) AS m;
