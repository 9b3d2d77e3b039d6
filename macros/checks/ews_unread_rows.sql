{# The problems that the reader met in an input's `rows`, and the rows that lack a required value. #}
{% macro ews_unread_rows(name, rows, present) -%}
    {%- set layout = ews_input_layout()[name] -%}
    {%- set is_override = name == 'fairness_overrides' -%}
    {#- A problem of one row quotes that row or a cell of it. Any other is of a whole file, however few rows it stands for. -#}
    {%- set is_of_row = "(read_problem like '%: the row %' or position(concat(read_problem_column, ' is ', chr(39)) in read_problem) > 0"
        ~ ' and read_problem_column is not null)' -%}
    {%- set faults = [{
        'column': 'read_problem_column', 'when': 'read_problem is not null and ' ~ is_of_row, 'from_row': true,
        'example': ['read_problem'], 'fix': 'read_problem_fix', 'bulk': 1 if is_override or layout.is_hand_kept,
    }] -%}
    {%- if name == 'activity' -%}
        {%- do faults.append({
            'column': 'module_id', 'when': 'module_id is null and read_problem is null', 'severity': 'note', 'bulk': 0.9,
            'example': ["'An event belongs to no module, and is left out.'"], 'fix': 'Nothing, if these are sign-ins to the site.',
        }) -%}
    {%- endif -%}
    {#- These have a meaning when blank, or a check of their own. -#}
    {%- set may_be_blank = ['occurred_at', 'value', 'persisted', 'kind', 'starts_on', 'ends_on', 'contacted_on', 'adviser_id'] + (['module_id', 'term_id'] if name == 'courses' else []) -%}
    {%- for column in layout.required if column in present and column not in may_be_blank and not is_override -%}
        {%- do faults.append({
            'column': column, 'when': column ~ ' is null and read_problem is null',
            'example': ["'A row has no " ~ column ~ ".'"], 'fix': 'Such rows are left out. Fill it in, or remove the row.',
            'bulk': 1 if layout.is_hand_kept,
        }) -%}
    {%- endfor -%}

    {{ ews_odd_rows(
        name, rows, faults,
        term='term_id' if 'term_id' in layout.required and name != 'terms' else none,
        module='module_id' if 'module_id' in layout.required else none,
        weight='log_rows' if name == 'activity' else '1', fewest=100 if name == 'activity' else 10
    ) }}

    union all

    select
        '{{ name }}' as input_name,
        read_problem_column as column_name,
        count(*) as rows_affected,
        min(read_problem) as example,
        {%- if layout.is_hand_kept %}
        -- One adviser's odd workbook must not hold up everyone's lists. With nothing read, the feed is broken.
        case when exists (select 1 from {{ rows }} where read_problem is null) then 'warning' else 'error' end as severity,
        {%- else %}
        '{{ 'warning' if is_override else 'error' }}' as severity,
        {%- endif %}
        read_problem_fix as fix
    from {{ rows }}
    where read_problem is not null and not {{ is_of_row }}
    group by read_problem_column, read_problem_fix
{%- endmacro %}
