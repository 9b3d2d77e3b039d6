"""Times a first build from Moodle's log against one from the same events as a plain input.

python benchmarks/moodle.py [--rows 10000000] [--format csv]

The university is simulated. Its log has all 21 of Moodle's columns, and the plain input has five.
"""

import argparse
import tempfile
from pathlib import Path

import duckdb
from measure import build, opened, slowest_models

from early_warning.demo import simulate

SETTINGS = {"source": "files", "as_of_date": "2026-11-02", "time_zone": "Europe/London"}
MOODLE = {
    "course": "select id, module_id as shortname from courses",
    "user": "select id, student_id as idnumber from users",
    "enrol": "select id, id as courseid from courses",
    "user_enrolments": """
        select courses.id as enrolid, users.id as userid
        from enrolments join users using (student_id) join courses using (module_id, term_id)
    """,
    "logstore_standard_log": r"""
        select
            row_number() over () as id,
            concat('\', component, '\event\', target, '_viewed') as eventname, component,
            'viewed' as action, target, kind as objecttable, 31 as objectid, 'r' as crud,
            2 as edulevel, 9000 + courses.id as contextid, 70 as contextlevel,
            31 as contextinstanceid,
            users.id as userid, courses.id as courseid, null::bigint as relateduserid,
            0 as anonymous, 'null' as other,
            epoch(timezone('Europe/London', occurred_at))::bigint as timecreated,
            'web' as origin, '192.0.2.1' as ip, null::bigint as realuserid
        from (
            select
                *,
                if(kind = 'login', 'core', 'mod_' || kind) as component,
                if(kind = 'login', 'course', 'course_module') as target
            from events
        )
        join users using (student_id) join courses using (module_id, term_id)
    """,
}


def write_inputs(plain: Path, moodle: Path, *, rows: int, extension: str) -> None:
    inputs = simulate(intake=600, seed=0)
    with duckdb.connect() as db:
        for name, table in inputs.items():
            db.register(name, table)
        # Each simulated row is repeated in turn until there are enough, a minute apart.
        size = len(inputs["activity"])
        db.execute(f"""
            create table events as
            select
                student_id, module_id, term_id, kind::varchar as kind,
                occurred_at::date + interval 9 hour + to_minutes(copy) as occurred_at
            from (select *, row_number() over () - 1 as number from activity)
            cross join range({-(-rows // size)}) as copies (copy)
            where copy * {size} + number < {rows}
            order by occurred_at;
            create table users as select row_number() over () as id, student_id from students;
            create table courses as
            select row_number() over () as id, *
            from (select distinct module_id, term_id from enrolments);
        """)

        def save(select: str, path: Path) -> None:
            path.parent.mkdir(parents=True, exist_ok=True)
            db.execute(f"copy ({select}) to '{path}.{extension}'")

        for folder in (plain, moodle):
            for name in ("terms", "enrolments", "students", "assessments", "submissions"):
                save(f"from {name}", folder / name)
        save("from events", plain / "activity")
        save("select id as course_id, module_id, term_id from courses", moodle / "courses")
        for name, select in MOODLE.items():
            save(select, moodle / "moodle" / f"mdl_{name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--format", choices=["csv", "parquet"], default="csv")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folders = {None: Path(scratch, "plain"), "moodle": Path(scratch, "moodle")}
        write_inputs(*folders.values(), rows=options.rows, extension=options.format)
        times, sums = [], []
        for platform, folder in folders.items():
            times.append(build(folder, **SETTINGS, data_dir=str(folder), platform=platform))
            with opened(folder) as warehouse:
                summed = "select sum(events), sum(login_events) from stg_ews__activity"
                sums.append(warehouse.sql(summed).fetchall()[0])
            print(f"{folder.name}: {times[-1]}\n  slowest: {slowest_models(folder)}", flush=True)
    if sums[0] != sums[1]:
        raise SystemExit(f"The two builds summed different events: {sums}.")
    plain, moodle = times
    print(
        f"{sums[0][0]:,.0f} events. Moodle takes {moodle.cpu_seconds / plain.cpu_seconds:.2f}x the"
        f" CPU time and {moodle.seconds / plain.seconds:.2f}x the clock time."
    )


if __name__ == "__main__":
    main()
