-- Sources -----------------------------------------------------------------------------------------
-- Left to itself, DuckDB takes a file's types from its first rows, and a glob's columns from its
-- first file. It would round a later weight of 0.4 to 0, and miss a later column such as is_total.

CREATE OR REPLACE MACRO __cm_literal(text) AS '''' || replace(text, '''', '''''') || '''';

CREATE OR REPLACE MACRO __cm_is_csv(path) AS regexp_matches(path, '(?i)\.[ct]sv(\.gz|\.zst)?$');

CREATE OR REPLACE MACRO __cm_is_glob(path) AS regexp_matches(path, '[*?[]');

-- The text of a call that reads a path, without its closing bracket. NULL for a table's name.
CREATE OR REPLACE MACRO __cm_reader(path) AS CASE
    WHEN regexp_matches(path, '(?i)\.parquet$') THEN 'read_parquet(' || __cm_literal(path)
    -- DuckDB would also drop rows, by taking # for a comment or an apostrophe for a quote.
    WHEN __cm_is_csv(path)
    THEN 'read_csv(' || __cm_literal(path) || ', sample_size = -1, comment = '''', quote = ''"'''
    WHEN regexp_matches(path, '(?i)\.(nd)?jsonl?(\.gz|\.zst)?$')
    THEN 'read_json(' || __cm_literal(path) || ', sample_size = -1'
END || CASE WHEN __cm_is_glob(path) THEN ', union_by_name = true, filename = ''__cm_file''' ELSE '' END;

-- The folders that may be a table's own: the last fixed one, and those that a wildcard stands for.
CREATE OR REPLACE MACRO __cm_table_folders(path) AS
    [regexp_extract(path, '^(?:([^*?[=]*?/)(?:data/|[^/]*[*?[=]))?', 1)] || list_filter(
        list_transform(range(length(path)), lambda __cm_end: path[:__cm_end]),
        lambda __cm_folder: __cm_folder LIKE '%/' AND __cm_is_glob(__cm_folder)
    );

-- A WHERE clause that keeps a glob to the files of live rows.
CREATE OR REPLACE MACRO __cm_live_files(path) AS CASE WHEN NOT __cm_is_glob(path) THEN '' ELSE
    ' WHERE NOT regexp_matches(__cm_file[' || length(regexp_extract(path, '^[^*?[]*')) || ':],'
    || ' ''[/\\](\.|_[^=/\\]*[/\\])'')'
    || CASE WHEN path NOT ILIKE '%.parquet' THEN '' ELSE
        ' AND (SELECT CASE WHEN count(*) = 0 THEN true ELSE error(''The glob is inside a Delta or'
        || ' Iceberg table, whose files also hold rows that were overwritten or deleted. Fix: make a'
        || ' view over delta_scan or iceberg_scan.'') END FROM glob(['
        || list_aggregate(list_transform(__cm_table_folders(path), lambda __cm_folder:
            __cm_literal(__cm_folder || '_delta_log/*.json') || ', '
            || __cm_literal(__cm_folder || 'metadata/*.metadata.json')
        ), 'string_agg', ', ') || ']))'
    END
END;

-- The Hive folders that every file of a path is in, such as region=EU/.
CREATE OR REPLACE MACRO __cm_fixed_folders(path) AS CASE
    WHEN regexp_matches(path, '[*?[].*[/\\]') THEN []
    ELSE regexp_extract_all(path, '([^/\\=]+)=[^/\\=]*[/\\]', 1)
END;

-- Returns the rows of a table, view, CTE, file or glob.
CREATE OR REPLACE MACRO __cm_source(source) AS TABLE
FROM query(CASE
    WHEN __cm_reader(source) IS NULL THEN 'FROM query_table(' || __cm_literal(source) || ')'
    WHEN __cm_fixed_folders(source) = [] THEN 'FROM ' || __cm_reader(source) || ')' || __cm_live_files(source)
    -- The folders' columns come last, so a stored column of the same name wins.
    ELSE 'FROM ' || __cm_reader(source) || ', hive_partitioning = false), (SELECT '
        || __cm_per_key(__cm_fixed_folders(source), '@, ') || ' FROM ' || __cm_literal(source) || ' LIMIT 1)'
        || __cm_live_files(source)
END);
