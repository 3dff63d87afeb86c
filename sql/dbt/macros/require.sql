{# Fails a model of counts, summed to the grain of `by`, with a row for each segment that breaks `rule`. #}
{% test cm_require(model, rule, by=[], min_rows=0) %}
{%- set parsed = confmat_sql.cm__parse_rule(rule) %}
{%- set cells = ['tp', 'fn', 'fp', 'tn'] %}
{%- set counts = cells + (['missing'] if 'missing' in parsed.denominator else []) %}
{%- set keys = confmat_sql.cm__keys(by, counts + ['n', 'value', 'status']) %}
{%- set key_list %}{% for key in keys %}{{ key }}, {% endfor %}{% endset %}
{%- if min_rows is not number %}
    {{ confmat_sql.cm__refuse('min_rows cannot be "' ~ min_rows ~ '". Fix: pass a number.') }}
{%- endif %}
{%- set can_skip = min_rows > 0 and parsed.denominator %}

with cm_segments as (
    select
        {{ key_list }}
        {%- for count in counts %}
        sum({{ count }}) as {{ count }},
        {%- endfor %}
        {% for cell in cells %}sum({{ cell }}){{ ' + ' if not loop.last }}{% endfor %} as n,
        bool_or({{ confmat_sql.cm__has_type('tp', ['float32', 'float64']) }}) as cm_is_weighted,
        bool_and(coalesce(
            {%- for count in counts %}
            {{ count }} >= 0 and {{ count }} < cast('Infinity' as double precision){{ ' and' if not loop.last }}
            {%- endfor %},
            false
        )) as cm_is_sound
    from {{ model }}
    {%- if keys %}
    group by {{ keys | join(', ') }}
    {%- endif %}
),

cm_judged as (
    select
        {{ key_list }}n, value,
        case
            when not cm_is_sound then 'a count is null, negative or not finite'
            {%- if can_skip or 'missing' in counts %}
            when cm_is_weighted then 'min_rows and missing_rate need counts of rows, not sums of weights'
            {%- endif %}
            {%- if can_skip %}
            when {{ parsed.denominator | join(' + ') }} < {{ min_rows }} then 'skipped'
            {%- endif %}
            when not (value {{ parsed.comparison }} cast('{{ parsed.limit }}' as double precision)) then 'fail'
            {#- A rule such as "fp <= 10" holds on no rows at all, which proves nothing. #}
            when value is null or n = 0 then 'undefined'
            else 'pass'
        end as status
    from (select *, {{ parsed.formula }} as value from cm_segments) as measured
)

select {{ key_list }}n, value, status from cm_judged where status not in ('pass', 'skipped')
union all
select {{ 'null, ' * (keys | length) }}null, null, 'nothing was judged'
where not exists (select 1 from cm_judged where status <> 'skipped')
{% endtest %}


{% macro cm__parse_rule(rule) %}
    {% set pattern = '\\s*(\\w+)\\s*([<>=]=|[<>=])\\s*([-+]?(?:\\d+\\.?\\d*|\\.\\d+))(e[-+]?\\d{1,2}|\\s*%|)\\s*' %}
    {% set parts = modules.re.fullmatch(pattern, rule | string | lower) %}
    {% if not parts %}
        {{ confmat_sql.cm__refuse('The rule "' ~ rule ~ '" is not a metric, a comparison and a number. Fix: write one rule, as in "recall >= 0.8".') }}
    {% endif %}
    {% set name, comparison, digits, scale = parts.groups() %}
    {% set subjects = confmat_sql.cm__subjects() %}
    {% if name not in subjects %}
        {{ confmat_sql.cm__refuse('There is no metric or cell "' ~ name ~ '". Fix: use one of ' ~ subjects | join(', ') ~ '.') }}
    {% endif %}
    {% set limit = (digits ~ ('e-2' if '%' in scale else scale)) | float %}
    {# The limit moves by a hair, so that rounding cannot decide a value that equals it. #}
    {% set hair = (limit | abs) * 1e-14 * {'>=': -1, '<': -1, '<=': 1, '>': 1}.get(comparison, 0) %}
    {{ return(dict(subjects[name], comparison=comparison | replace('==', '='), limit=limit + hair)) }}
{% endmacro %}
