-- Options -----------------------------------------------------------------------------------------
-- Options choose a result's columns by writing the text for query(). Only names of keys and
-- metrics go into that text, quoted or checked. Users' expressions never do.

CREATE OR REPLACE MACRO __cm_list(option) AS CASE
    WHEN option IS NULL THEN []
    WHEN typeof(option) LIKE '%]' THEN option::VARCHAR[]
    ELSE [option::VARCHAR]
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
    ELSE list_transform(
        [flatten(list_transform(__cm_list(metrics), lambda __cm_metric: CASE
            WHEN __cm_metric = 'all' THEN __cm_all_metrics()
            ELSE [__cm_choice('metric', lower(trim(__cm_metric)), __cm_metric_names())]
        END))],
        lambda __cm_named: list_filter(__cm_named, lambda __cm_metric, __cm_place:
            list_position(__cm_named, __cm_metric) = __cm_place)
    )[1]
END;

CREATE OR REPLACE MACRO __cm_cell_metrics(metrics) AS list_transform(__cm_metrics(metrics), lambda __cm_chosen:
    CASE WHEN __cm_chosen <> 'missing_rate' THEN __cm_chosen ELSE error('missing_rate is about the rows that'
        || ' are left out, so it has no place here. Fix: ask cm_evaluate for it.') END
);

-- The text that gives a result: the keys in `segment`, then the columns `names`, sorted by key.
CREATE OR REPLACE MACRO __cm_result("by", names, source, first_order := '', last_order := '') AS
    list_transform([names], lambda __cm_names: CASE
        WHEN list_has_any(
            list_transform(__cm_list("by"), lambda __cm_key: lower(__cm_key)), __cm_names
        ) THEN error('The key ' || __cm_listed(list_intersect(
            list_transform(__cm_list("by"), lambda __cm_key: lower(__cm_key)), __cm_names
        )) || ' has the name of a column of the result. Fix: rename that column in a CTE.')
        ELSE 'SELECT ' || __cm_per_key("by", 'segment.@ AS @, ')
            || list_aggregate(__cm_names, 'string_agg', ', ') || ' FROM ' || source
            || ' ORDER BY ' || first_order || __cm_per_key("by", 'segment.@ ASC NULLS LAST, ')
            || last_order || 'segment IS NULL'
    END)[1];
