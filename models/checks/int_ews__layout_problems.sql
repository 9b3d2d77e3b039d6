{#- What could not be read: files, columns and cells. Overrides never stop a build. -#}
{%- set checks = [] -%}

{%- for name, layout in ews_input_layout().items() if ews_input_relation(name) is not none -%}
    {%- set present = ews_input_columns(name) -%}
    {%- set rows = ref('stg_ews__activity') if name == 'activity' else '(' ~ ews_input(name) ~ ') as input_rows' -%}
    {%- set count = 'sum(log_rows)' if name == 'activity' else 'count(*)' -%}
    {%- set absent = layout.optional | reject('in', present) | join(', ') -%}

    {%- for column in layout.required if column not in present -%}
        {%- do checks.append(ews_problem(
            name, column, '(select 1 as nothing) as one_row', ["'There is no column " ~ column ~ ".'"],
            'Add it to the model, or rename the column that holds it.'
        )) -%}
    {%- endfor -%}

    {%- if layout.must_exist -%}
        {%- do checks.append(ews_problem(
            name, layout.required | first, '(select count(*) as found from ' ~ rows ~ ') as totals', ["'There are no rows.'"],
            'Only terms and enrolments must be filled in; docs/inputs.md describes them.', where='found = 0'
        )) -%}
    {%- endif -%}

    {#- Most nights, most activity files are not opened, so their columns are judged by their sums. -#}
    {%- if absent and name != 'activity' and not ews_is_from_platform(name) -%}
        {%- do checks.append(ews_problem(
            name, absent, rows, ["'These optional columns are absent: " ~ absent ~ ".'"],
            'Add any that you record; docs/inputs.md says what stands in for each.', severity='note', count=count
        )) -%}
    {%- endif -%}

    {%- if 'read_problem_hint' in present and ews_setting('source') != 'project' -%}
        {%- set hint = '(select read_problem_hint from ' ~ ews_input_relation(name) ~ ' limit 1) as hints' -%}
        {%- do checks.append(ews_problem(
            name, absent, hint, ['read_problem_hint'],
            "If a column is not what it seems, map ours to {value: ''} instead.", severity='warning'
        )) -%}
    {%- endif -%}

    {%- do checks.append(ews_unread_rows(name, rows, present)) -%}
{%- endfor -%}

-- depends_on: {{ ref('stg_ews__activity') }}
{{ ews_union(checks) }}
