{{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key='scored_on') }}

-- The last stored day is counted again and replaced, since it may have been incomplete.
{% set recent %}
    scored_on >= (select coalesce(max(stored.scored_on), date '0001-01-01') from {{ this }} as stored)
{% endset %}

{{ confmat_sql.cm_counts(
    ref('predictions'), 'label', score='score', threshold=0.7, positive='fraud', negative='ok',
    by=['scored_on', 'region'], where=recent if is_incremental() else none
) }}
