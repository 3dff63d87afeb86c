-- Counts add up and ratios do not, so the ratios come last.
with totals as (
    select
        region,
        {%- for count in ['n', 'tp', 'fn', 'fp', 'tn', 'missing'] %}
        cast(sum({{ count }}) as bigint) as {{ count }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ ref('daily_counts') }}
    group by region
)

select
    *,
    {{ confmat_sql.cm_precision() }} as precision,
    {{ confmat_sql.cm_recall() }} as recall,
    {{ confmat_sql.cm_f1() }} as f1
from totals
