{# Which values mean positive, by the rules of docs/rules.md. All of this reads the tally's few rows. #}

{# CTEs that end in cm_columns: a row for each label column, which says how to read it. #}
{% macro cm__label_columns(columns, positive, negative) %}
cm_classes as (
    select
        {{ confmat_sql.cm__label('positive') }} as positive,
        {{ confmat_sql.cm__label('negative') }} as negative
    from (
        select
            {{ confmat_sql.cm__spelling(confmat_sql.cm__literal(positive)) }} as positive,
            {{ confmat_sql.cm__spelling(confmat_sql.cm__literal(negative)) }} as negative
    ) as spelled
),

cm_labels as (
    {%- for role, column in columns.items() %}
    select distinct
        '{{ role }}' as role, {{ confmat_sql.cm__literal(column) }} as name,
        {{ role }}_spelling as spelling, {{ role }}_label as label
    from cm_labelled
    {{ 'union all' if not loop.last }}
    {%- endfor %}
),

{#- A column's kind follows from its values, not from its type. #}
cm_kinds as (
    select
        role,
        name,
        coalesce(bool_and(spelling in ('true', 'false')), false) as is_boolean,
        coalesce(bool_and({{ confmat_sql.cm__is_numeral('label') }}), false) as is_numeric,
        bool_and(label in ('0', '1')) as is_zero_or_one,
        bool_and(label in ('0', '1', 't', 'f', 'y', 'n', 'yes', 'no')) as is_clear,
        count(distinct case when label ~ '^[-+]?[0-9]*([.][0-9]+|([.][0-9]+)?e-[0-9]+)$' then label end) as fractions,
        {{ confmat_sql.cm__listed('label') }} as seen
    from cm_labels
    group by role, name
),

{#- A column stands as it is when it holds a model's flags for the class named, and not its name. #}
cm_columns as (
    select
        cm_kinds.*,
        positive is null or is_boolean or (is_numeric and not {{ confmat_sql.cm__is_numeral('positive') }}) as stands,
        case when {{ confmat_sql.cm__is_numeral('positive') }}
            then positive in ('0', '1') or not bool_and(is_boolean) over ()
            else is_zero_or_one and not bool_and(is_numeric) over ()
        end as can_stand
    from cm_kinds cross join cm_classes
)
{%- endmacro %}


{% macro cm__listed(label) -%}
    left('"' || string_agg(distinct {{ label }}, '", "' order by {{ label }}) || '"', 200)
{%- endmacro %}


{# Rows of (urgency, message), one for each thing that is unclear about the labels. #}
{% macro cm__label_problems(positive, negative, other) %}
    {%- set score_advice = 'for scores, use score= and threshold=.' %}
    select 2 as urgency, 'Column ' || name || ' has more than 20 different fractions, so it holds scores, not labels. Fix: {{ score_advice }}' as message
    from cm_columns where fractions > 20
    union all
    {%- if positive is none %}
    select 3, 'Column ' || name || ' does not hold true/false, yes/no or 0/1, so the positive class is unclear. Values seen: '
        || seen || '. Fix: pass the class that you detect as positive=; {{ score_advice }}'
    from cm_columns where not is_clear
    {%- else %}
    select 1, 'positive= and negative= must differ, and cannot be blank, NA, N/A, null or NaN, which mean a missing label.'
    from cm_classes where positive is null or positive = negative {{ 'or negative is null' if negative is not none }}
    union all
    select 3, 'positive="' || positive || '" cannot occur in column ' || name || '. Values seen: ' || seen
        || '. Fix: pass one of those; Booleans and 0/1 need none; {{ score_advice }}'
    from cm_columns cross join cm_classes where stands and not can_stand
    {%- if other == 'error' %}
    union all
    select 4, 'Beside positive="' || min(positive) || '" there should be one other label, but '
        || string_agg(distinct cm_labels.name, ' and ' order by cm_labels.name) || ' hold ' || {{ confmat_sql.cm__listed('label') }}
        || '. Fix: check the spelling of the classes; or pass other="negative" for one class against the rest;'
        || ' or pass negative= and other="missing" to leave the strays out; {{ score_advice }}'
    from cm_labels join cm_columns using (role) cross join cm_classes
    where not stands and label <> positive
    having count(distinct label) > 1 or bool_or(label <> negative)
    {%- endif %}
    {%- endif %}
{%- endmacro %}


{# A label column of cm_labelled as a Boolean, NULL where it is missing. #}
{% macro cm__is_positive(role, other) -%}
    case
        when (select stands from cm_columns where role = '{{ role }}')
            then ({{ role }}_label in ('1', 't', 'y', 'yes')) <> (coalesce(positive, '1') = '0')
        {%- if other == 'missing' %}
        when {{ role }}_label not in (positive, negative) then null
        {%- endif %}
        else {{ role }}_label = positive
    end
{%- endmacro %}
