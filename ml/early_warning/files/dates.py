"""SQL that reads dates and times as naive local time, or gives null."""

from datetime import datetime
from zoneinfo import ZoneInfo

from early_warning.files.conventions import Conventions
from early_warning.files.sql import let, literal, literals, matches

PARTS = (
    r"^(?:(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*[., ]+)?(\d{8}|\w+[-/., ].+?|\d+[A-Z]+\d+)"
    r"(?:(?:T|:|,? +)(\d\d?(?::\d\d|[:.]\d\d[:.]\d\d(?:[.,]\d+)?) ?(?:[AP]\.?M\b\.?)?)"
    r" ?(?:UTC|GMT)??([A-Z][A-Z/_]*|[+-]\d\d?(?::?\d\d)?)?)?$"
)
ORDERS = {"day_first": ["%d-%m-"], "month_first": ["%m-%d-"], None: []}
NAMED_MONTHS = ["%d-%b-", "%d-%B-", "%b-%d-", "%B-%d-", "%d%b", "%d%B"]
YEAR_FIRST = ["%Y-%m-%d", "%Y%m%d", "%Y-%b-%d", "%Y-%B-%d"]
HALF_DAY_CLOCKS = ["%I:%M%p", "%I:%M:%S%p", "%I:%M:%S.%n%p"]


def local_time(instant: str, time_zone: str | None) -> str:
    return f"timezone({literal(time_zone or 'UTC')}, {instant})"


def parse_timestamp(cell: str, trimmed: str, conventions: Conventions) -> str:
    """The forms that fill large logs are tried first, each by one call.

    DuckDB's cast drops offsets and PM, and puts 01/02/24 in the year 1, so it sees only ISO.
    """
    zone = conventions.time_zone
    iso, offset = r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?", r"[+-](0\d|1[0-4])(:[0-5]\d)?"
    # Seconds since 1970 start with 1 until 2033, and 2026013114 is more likely an hour in 2026.
    epoch = f"to_timestamp(try_cast(rpad({cell}, 13, '0') as bigint) / 1000)"
    stamp, instant = f"try_cast({cell} as timestamp)", f"try_cast({cell} as timestamptz)"
    common = {
        f"{cell} like '____-__-_____:__:__' or {cell} like '____-__-__'": stamp,
        matches(cell, iso): stamp,
        matches(cell, rf"{iso}(Z|{offset if zone else '[+]00(:00)?'})"): local_time(instant, zone),
        matches(cell, r"1\d{9}(\d{3})?"): local_time(epoch, zone),
        matches(cell, r"20\d{10}(\d\d)?"): f"try_strptime(rpad({cell}, 14, '0'), '%Y%m%d%H%M%S')",
    }
    for start in ORDERS[conventions.date_order]:
        formats = [f"{start.replace('-', '/')}%Y{clock}" for clock in (" %H:%M:%S", " %H:%M", "")]
        is_slashed = matches(cell, r"\d\d?/\d\d?/\d{4}( \d\d?:\d\d(:\d\d)?)?")
        common[is_slashed] = f"try_strptime({cell}, {literals(formats)})"
    spaced = rf"regexp_replace(upper({trimmed}), '[\s\pZ]+', ' ', 'g')"
    parts = f"regexp_extract({spaced}, {literal(PARTS)}, ['day', 'clock', 'zone'])"
    whens = " ".join(f"when {test} then {value}" for test, value in common.items())
    return f"case {whens} when {cell} <> '' then {let('part', parts, _assemble(conventions))} end"


def date_fix(cell: str, conventions: Conventions) -> str:
    order = conventions.date_order
    general = "Write a real date, such as 2026-01-31 or 2026-01-31 14:30, or leave it blank. " + (
        f"This file is read {order}; ews_date_order changes that."
        if order
        else "For dates such as 01/02/2026, set ews_date_order to day_first or month_first."
    )
    has_zone = matches(cell, r".*:\d\d.*([+-](0?[1-9]|1\d|00:?[1-9])[\d:]*| [A-Z]{1,4}T)\s*")
    zone = (
        f"Write a real time in {conventions.time_zone}, or give its offset, such as -08:00."
        if conventions.time_zone
        else "Set ews_time_zone to the institution's time zone, such as Europe/London."
    )
    return f"if({has_zone}, {literal(zone)}, {literal(general)})"


def _own_names(time_zone: str | None) -> list[str]:
    """What a local time may be marked with: nothing, or the zone's name in winter or summer."""
    if time_zone is None:
        return [""]
    seasons = [datetime(2026, month, 1, tzinfo=ZoneInfo(time_zone)) for month in (1, 7)]
    # GMT is an offset, even in London.
    names = [name for each in seasons if (name := each.strftime("%Z")).isalpha() and name != "GMT"]
    return ["", time_zone.upper(), *names]


def _assemble(conventions: Conventions) -> str:
    # %y comes first, because %Y would take 24 for the year 24.
    starts = ORDERS[conventions.date_order] + NAMED_MONTHS
    days = literals([start + year for start in starts for year in ("%y", "%Y")] + YEAR_FIRST)
    words = r"regexp_replace(replace(part.day, 'SEPT ', 'SEP '), '(\d)(ST|ND|RD|TH)\b', '\1')"
    day = f"try_strptime(trim(regexp_replace({words}, '[-/., ]+', '-', 'g'), '-'), {days})::date"
    colons = r"regexp_replace(part.clock, '^(\d+)\.(\d+)\.', '\1:\2:')"  # Oracle writes points.
    clock = rf"regexp_replace(replace({colons}, ',', '.'), ' |\.(M)\.?|\.$', '\1', 'g')"
    half_day = f"try_strptime(regexp_replace({clock}, '^00?:', '12:'), {literals(HALF_DAY_CLOCKS)})"
    time = f"""case when part.clock = '' then time '00:00'
        when contains(part.clock, 'M') then {half_day}::timestamp::time
        else try_cast({clock} as time) end"""

    offset = (
        r"regexp_replace(regexp_replace(part.zone, '^(Z|UTC|GMT)$', '+00'), '\b\d(\d\d)?\b', '0\0')"
    )
    instant = f"try_cast(stamp || {offset} as timestamptz)"
    allowed = r"[+-](0\d|1[0-4]).*" if conventions.time_zone else "[+-][0:]+"
    body = f"""case
        when year(stamp) < 1000 then null
        when part.zone in {literals(_own_names(conventions.time_zone))} then stamp
        when {matches(offset, allowed)} then {local_time(instant, conventions.time_zone)}
    end"""
    return let("stamp", f"{day} + {time}", body)
