"""What a host project can get wrong, and what must not touch it. tests/install builds one."""

import re

import pytest

from support.host import dbt, edit, new_host, query
from support.warehouse import REPOSITORY

# These replace dbt's macros for our own models, so they have to bear its names.
REPLACING = {
    *("can_clone_table", "create_or_replace_clone", "get_create_view_as_sql"),
    *("get_create_table_as_sql", "make_temp_relation"),
}


@pytest.fixture
def host(tmp_path):
    return new_host(tmp_path / "host")


def test_every_name_of_ours_says_so():
    paths = [*REPOSITORY.glob("models/**/*.*"), *REPOSITORY.glob("seeds/*.csv")]
    names = [path.stem for path in paths if path.suffix in (".sql", ".py", ".csv")]
    for path in [
        *paths,
        *REPOSITORY.glob("macros/**/*.sql"),
        *REPOSITORY.glob("tests/dbt/**/*.sql"),
    ]:
        if path.suffix in (".sql", ".md"):
            names += re.findall(
                r"{%-? *(?:macro|test|docs|materialization) (\w+)", path.read_text()
            )
    assert len(names) > 100
    assert {name for name in names if "ews_" not in name} == REPLACING


def test_without_a_source_only_our_models_are_refused_and_the_demo_is_not_built(host):
    edit(host / "dbt_project.yml", "  ews_source: project\n", "  ews_sorce: project\n")

    refused = dbt(host, "build")
    assert refused.code != 0
    assert "ews_source is not set" in refused.output
    assert "ews_sorce is not a setting" in refused.output

    assert dbt(host, "build", "--exclude", "package:early_warning+").code == 0
    tables = [name for (name,) in query(host, "select table_name from information_schema.tables")]
    assert "enrolments" in tables
    assert [name for name in tables if "ews_" in name] == []


def test_configs_that_would_expose_attributes_or_erase_history_are_refused(host):
    (host / "macros").mkdir()
    (host / "macros" / "schemas.sql").write_text(
        "{% macro generate_schema_name(custom, node) %}{{ target.schema }}{% endmacro %}"
    )
    edit(
        host / "dbt_project.yml",
        "models:\n",
        "models:\n  +materialized: table\n  +full_refresh: true\n",
    )
    edit(
        host / "models/early_warning_inputs/terms.sql",
        "select",
        "{{ config(materialized='ephemeral') }} select",
    )

    run = dbt(host, "build")
    assert run.code != 0
    assert "Student attributes would be stored in main, beside the public tables" in run.output
    assert "+materialized: table also applies to early_warning" in run.output
    assert "+full_refresh or +incremental_strategy also applies" in run.output
    assert "ews_inputs names terms, which is ephemeral" in run.output
    assert query(host, "select * from information_schema.tables") == []


def test_text_columns_are_cast_and_their_bad_values_are_quoted(host):
    (host / "models/early_warning_inputs/enrolments.sql").write_text(
        """
        select *, 'theirs' as read_problem from (values
            (' 007 ', 'M', 1, ' 59.6', '2024-02-29', ''),
            ('2', 'M', 1, 'abs', null, null),
            ('3', 'M', 1, '70', '2025-02-29', null),
            ('4', 'M', 1, '70', null, '01/10/2024'),
            ('5', 'M', 1, '70', '1900-01-01', '0000-00-00'),
            ('6', 'M', 1, '70', '1970-01-01', '9999-12-31 23:59:59')
        ) as records (student_id, module_id, term_id, final_mark, enrolled_on, withdrawn_on)
        cross join range(10)
        """
    )
    run = dbt(host, "build", "--select", "+int_ews__scoring_points", "+stg_ews__fairness_overrides")

    assert run.code == 1
    assert "Cast it in your model, or write it as 59.6." in run.output
    assert set(query(host, "select example from ews__input_problems where severity = 'error'")) == {
        ("final_mark is 'abs', which is not a number.",),
        ("enrolled_on is '2025-02-29', which is not a date.",),
        ("withdrawn_on is '01/10/2024', which is not a date.",),
    }
    assert query(
        host,
        "select final_mark, cast(enrolled_on as text), withdrawn_on"
        " from main_ews_internal.int_ews__enrolment_rows where student_id in ('007', '5', '6')"
        " order by student_id",
    ) == [(59.6, "2024-02-29", None), (70, None, None), (70, None, None)]
    assert query(host, "select * from main_ews_internal.stg_ews__fairness_overrides") == []
