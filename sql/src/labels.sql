-- Labels ------------------------------------------------------------------------------------------
-- Which values mean positive. confmat_sql/tally/meanings.py states the same rules, and one truth
-- table tests both. A column's kind follows from its values, so a CSV reads like Parquet.

CREATE OR REPLACE MACRO __cm_is_numeral(label) AS regexp_full_match(label, __cm_numeral_pattern());

-- Scores are plain to see, however few rows the table has.
CREATE OR REPLACE MACRO __cm_not_scores(name, spellings) AS CASE
    WHEN len(list_filter(spellings, lambda __cm_s: TRY_CAST(__cm_s AS DOUBLE) % 1 <> 0)) <= 20 THEN true
    ELSE error('Column ' || name || ' has more than 20 different fractions, so it holds scores, not'
        || ' labels. Values seen: ' || __cm_listed(spellings)
        || '. Fix: for scores, use cm_predict(score, threshold).')
END;

CREATE OR REPLACE MACRO __cm_each_column_advice() AS 'say what each column calls the class, as in'
    || ' positive := ''fraud'', predicted_positive := 1';

-- These two check a column `c`, as __cm_meanings describes it. Each is true, or an error.
CREATE OR REPLACE MACRO __cm_can_hold_class(c) AS CASE
    WHEN NOT (__cm_unquoted(coalesce(c['name'], '')) AND __cm_not_scores(c['name'], c['labels'])) THEN false
    -- Alone in a column, f and n are two classes, such as fraud and normal.
    WHEN c['yes'] IS NULL AND (NOT list_has_all(__cm_flag_words(), c['labels'])
        OR list_sort(c['labels']) IN (['f', 'n'], ['t', 'y']))
        THEN __cm_unclear(c['name'], __cm_listed(c['labels']))
    WHEN c['yes'] IS NULL OR NOT c['holds_flags'] THEN true
    WHEN CASE
        WHEN c['yes'] IN ('0', '1') THEN c['kind'] = 'boolean'
        -- Beside yes and no, true could mean either "yes" or "is no".
        WHEN list_has_all(__cm_flag_words(), [c['yes']] || flatten(list_transform(c['peers'], lambda d: d.labels)))
            THEN list_contains(__cm_yes_words(), c['yes'])
        -- A 0/1 column is not a Boolean: class ids are often alphabetical, so 1 may be either class.
        ELSE c['kind'] = 'boolean' AND len(list_filter(c['peers'], lambda d: d.kind <> 'boolean')) > 0
    END THEN true
    ELSE error(c['option'] || ' := ''' || c['yes'] || ''' cannot occur in column ' || c['name']
        || ', which holds ' || __cm_listed(c['labels']) || '. Fix: ' || __cm_each_column_advice()
        || '; if every column holds Booleans or 0/1, name no class; for scores, use cm_predict(score, threshold).')
END;

CREATE OR REPLACE MACRO __cm_has_two_classes(c, no) AS CASE
    WHEN c['holds_flags'] OR len(c['labels']) = 0 THEN true
    WHEN len(c['compared']) > 1 AND NOT list_contains(c['compared'], c['yes']) THEN error(
        c['option'] || ' := ''' || c['yes'] || ''' never occurs. The labels are ' || __cm_listed(c['compared'])
        || '. Fix: pass one of those; for scores, use cm_predict(score, threshold).')
    WHEN len(c['labels']) > 1 AND len(list_filter(c['peers'], lambda d:
        NOT d.holds_flags AND len(d.labels) > 1 AND NOT list_has_any(d.labels, c['labels']))) > 0
    THEN error('Column ' || c['name'] || ' has no class in common with the predictions. The labels are '
        || __cm_listed(c['compared']) || '. Fix: ' || __cm_each_column_advice() || '.')
    WHEN c['strays'] = 'error' AND (
        len(c['compared']) > 2
        OR c['option'] = 'positive' AND no IS NOT NULL AND NOT list_has_all([c['yes'], no], c['compared'])
    ) THEN error('Beside ' || c['option'] || ' := ''' || c['yes'] || ''' there should be one other label, but the others in '
        || list_aggregate(list_transform(list_filter(c['peers'], lambda d: NOT d.holds_flags), lambda d: d.name),
            'string_agg', ' and ')
        || ' are ' || __cm_listed(list_filter(c['compared'], lambda label: label <> c['yes']))
        || '. Fix: check the spelling of the classes; ' || __cm_each_column_advice() || '; for many classes, use cm_per_class, cm_average or'
        || ' cm_matrix; pass other := ''negative'' to judge only this class, against the rest; '
        || CASE c['option'] WHEN 'positive' THEN 'pass negative := and other := ''missing'' to leave the rest out'
            ELSE 'make the other predictions NULL to leave them out' END
        || '; for scores, use cm_predict(score, threshold).')
    ELSE true
END;

-- Returns one row: for each label column, the spellings that are `positive`, and those that are
-- `listed`: the negative ones under other := 'missing', and otherwise the missing ones.
CREATE OR REPLACE MACRO __cm_meanings(tally, positive, negative, other, predicted_positive := NULL) AS TABLE
WITH __cm_seen AS (
    SELECT
        __cm_canonical(positive) AS yes, __cm_canonical(negative) AS no,
        __cm_canonical(predicted_positive) AS predicted_yes,
        __cm_choice('choice for other', coalesce(other, 'error'), ['error', 'negative', 'missing']) AS strays,
        list_transform(
            [list(DISTINCT __cm_text(t.actual)), list(DISTINCT __cm_text(t.predicted)),
             list(DISTINCT __cm_text(t.candidate))],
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
    SELECT *, list_transform(present, lambda items, i: {
        name: names[i],
        labels: list_distinct(list_transform(items, lambda v: v.label)),
        kind: CASE
            WHEN len(items) = 0 THEN CASE WHEN names[i] <> 'NULL' THEN 'empty' END
            WHEN len(list_filter(items, lambda v: NOT regexp_matches(v.spelling, '(?i)true|false')
                OR v.label NOT IN ('0', '1'))) = 0 THEN 'boolean'
            WHEN len(list_filter(items, lambda v: NOT __cm_is_numeral(v.label))) = 0 THEN 'number'
            ELSE 'text'
        END
    }) AS described FROM __cm_present
),
-- Columns with the same option share a name for the positive class. Of two models,
-- predicted_positive may be for one only, while the other is Boolean or uses the true names.
__cm_named AS (
    SELECT *, list_transform(described, lambda c, i: CASE
        WHEN i = 1 OR predicted_yes IS NULL OR len(list_filter(described[2:], lambda d:
            list_contains(d.labels, predicted_yes) AND d.kind <> 'boolean' AND (c.kind = 'boolean'
                OR list_has_any(c.labels, described[1].labels) AND NOT list_has_any(c.labels, d.labels))
        )) > 0 THEN struct_insert(c, option := 'positive', yes := yes)
        ELSE struct_insert(c, option := 'predicted_positive', yes := predicted_yes)
    END) AS kinds FROM __cm_kinds
),
-- With positive := 'spam', a Boolean column already means "is spam", so it is not compared.
__cm_flagged AS (
    SELECT *, list_transform(kinds, lambda c: struct_insert(c, holds_flags := coalesce(
        c.yes IS NULL OR c.kind = 'boolean' OR c.kind = 'number' AND NOT __cm_is_numeral(c.yes), false
    ))) AS flagged FROM __cm_named
),
__cm_columns AS (
    SELECT *, list_transform(flagged, lambda c: struct_insert(c,
        peers := list_filter(flagged, lambda d: d.option = c.option AND d.kind IS NOT NULL),
        compared := list_distinct(flatten(list_transform(
            list_filter(flagged, lambda d: d.option = c.option AND NOT d.holds_flags), lambda d: d.labels
        ))),
        -- negative := names a true label, so it cannot tell a third prediction from the negative one.
        strays := CASE WHEN c.option <> 'positive' AND strays = 'missing' THEN 'error' ELSE strays END
    )) AS found FROM __cm_flagged
)
SELECT
    list_transform(seen, lambda items, i: list_transform(list_filter(items, lambda v: CASE
        WHEN found[i].holds_flags THEN TRY_CAST(v.label AS BOOLEAN) = (found[i].yes IS DISTINCT FROM '0')
        ELSE v.label = found[i].yes
    END), lambda v: v.spelling)) AS positives,
    list_transform(seen, lambda items, i: list_transform(list_filter(items, lambda v: CASE
        WHEN found[i].strays <> 'missing' THEN v.label IS NULL
        ELSE v.label = no OR found[i].holds_flags AND v.label IS NOT NULL
    END), lambda v: v.spelling)) AS listed,
    list_transform(found, lambda c: c.strays = 'missing') AS lists_negatives,
    list_transform(names, lambda name: name = 'NULL') AS is_scored
FROM __cm_columns
WHERE CASE
    WHEN positive IS NULL AND (negative IS NOT NULL OR strays <> 'error' AND predicted_positive IS NULL)
        THEN error('negative := and other := need positive := beside them.')
    WHEN strays = 'missing' AND negative IS NULL THEN error('other := ''missing'' needs negative := too,'
        || ' so that a third label can be told from the negative class.')
    WHEN yes = no OR (yes IS NULL) <> (positive IS NULL) OR (no IS NULL) <> (negative IS NULL)
      OR (predicted_yes IS NULL) <> (predicted_positive IS NULL)
        THEN error('positive := and negative := must differ, and no class can be blank, NA, N/A, null or'
            || ' NaN, which mean a missing label.')
    -- A column that cannot hold the class is reported first, since it explains any other problem.
    WHEN list_contains(list_transform(found, lambda c: __cm_can_hold_class(c)), false) THEN false
    ELSE NOT list_contains(list_transform(found, lambda c: __cm_has_two_classes(c, no)), false)
END;

CREATE OR REPLACE MACRO __cm_decode(x, place, meanings, is_unnamed) AS CASE
    WHEN is_unnamed AND (typeof(x) = 'BOOLEAN' OR __cm_is_integer(x)) THEN x::BOOLEAN
    WHEN meanings.is_scored[place] THEN TRY_CAST(x AS BOOLEAN)
    WHEN list_contains(meanings.positives[place], __cm_text(x)) THEN true
    WHEN list_contains(meanings.listed[place], __cm_text(x)) = meanings.lists_negatives[place] THEN false
END;

CREATE OR REPLACE MACRO __cm_counts_as_wrong(unanswered) AS
    __cm_choice('choice for unanswered', unanswered, ['missing', 'wrong']) = 'wrong';

-- Returns the tally with BOOLEAN labels. `scored` keeps what stood in for `predicted`.
CREATE OR REPLACE MACRO __cm_decoded(
    source, "by", actual, predicted, candidate, uses_scores, scored, scored_candidate,
    positive, negative, other, weight, frequency, options_pass, has_candidate := false,
    predicted_positive := NULL, unanswered := 'missing'
) AS TABLE
WITH __cm_tallied AS MATERIALIZED (
    FROM __cm_tally(
        source, "by", actual, predicted, candidate, uses_scores, scored, scored_candidate, weight, frequency,
        positive IS NULL AND predicted_positive IS NULL,
        CASE WHEN uses_scores AND predicted_positive IS NOT NULL THEN error('predicted_positive := names a'
            || ' predicted label, and scores have none. Fix: leave out predicted_positive :=.')
        ELSE options_pass END,
        has_candidate
    )
),
__cm_booleans AS (
    SELECT
        t.* REPLACE (
            __cm_decode(t.actual, 1, m, positive IS NULL) AS actual,
            __cm_decode(t.predicted, 2, m, positive IS NULL AND predicted_positive IS NULL) AS predicted,
            __cm_decode(t.candidate, 3, m, positive IS NULL AND predicted_positive IS NULL) AS candidate
        ),
        t.predicted AS scored, __cm_counts_as_wrong(unanswered) AS fills_in
    FROM __cm_tallied AS t, __cm_meanings('__cm_tallied', positive, negative, other, predicted_positive) AS m
)
SELECT
    b.segment, b.actual, b.scored, b.row_count, b.weight, b.squares,
    coalesce(b.predicted, CASE WHEN b.fills_in THEN NOT b.actual END) AS predicted,
    coalesce(b.candidate, CASE WHEN b.fills_in THEN NOT b.actual END) AS candidate
FROM __cm_booleans AS b;
