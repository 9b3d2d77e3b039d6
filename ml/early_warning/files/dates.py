"""SQL that reads dates and times as naive local time, or gives null."""

from early_warning.files.conventions import Conventions
from early_warning.files.sql import let, literal, literals, matches

OFFSET = r"Z|UTC|GMT|[+-]\d\d?(?::?\d\d)?"
PARTS = (
    r"^(?:(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*[., ]+)?(.+?)"
    r"(?:(?:T|:|,? +)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(?:([AP])\.?M\.?)?"
    rf" ?(?:UTC|GMT)??({OFFSET})?)?$"
)
PART_NAMES = ["day", "hour", "minute", "second", "half", "zone"]
# %y comes first, because %Y would take 24 for the year 24.
NAMED_MONTH_FORMATS = [
    shape.format(month=month, year=year)
    for shape in ("%d-{month}-{year}", "{month}-%d-{year}", "%d{month}{year}", "%Y-{month}-%d")
    for month in ("%b", "%B")
    for year in ("%y", "%Y")
]
ORDERS = {"day_first": ("%d", "%m"), "month_first": ("%m", "%d")}


def local_time(instant: str, time_zone: str | None) -> str:
    return f"timezone({literal(time_zone or 'UTC')}, {instant})"


def parse_timestamp(cell: str, trimmed: str, conventions: Conventions) -> str:
    """DuckDB's cast drops offsets and PM, and puts 01/02/24 in the year 1: it sees only ISO."""
    zone = conventions.time_zone
    iso = f"try_cast({cell} as timestamp)"
    clock = r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?"
    utc = iso if zone is None else local_time(f"timezone('UTC', {iso})", zone)
    shortcuts = {
        f"{cell} like '____-__-_____:__:__'": iso,
        f"{cell} like '____-__-__'": iso,
        matches(cell, rf"{clock}(Z|\+00|\+00:00)"): utc,
        matches(cell, clock): iso,
    }
    if zone:
        instant = f"try_cast({cell} as timestamptz)"
        shortcuts[matches(cell, rf"{clock}[+-](0\d|1[0-4])(:[0-5]\d)?")] = local_time(instant, zone)
    if conventions.date_order:
        day = "/".join([*ORDERS[conventions.date_order], "%Y"])
        formats = literals([f"{day} %H:%M:%S", f"{day} %H:%M", day])
        shape = matches(cell, r"\d\d?/\d\d?/\d{4}( \d\d?:\d\d(:\d\d)?)?")
        shortcuts[shape] = f"try_strptime({cell}, {formats})"
    # Learning platforms log the seconds, or milliseconds, since 1970.
    epoch = f"timezone('UTC', epoch_ms(try_cast(rpad({cell}, 13, '0') as bigint)))"
    shortcuts[matches(cell, r"[12]\d{9}(\d{3})?")] = local_time(epoch, zone)

    spaced = rf"regexp_replace(upper({trimmed}), '[\s\pZ]+', ' ', 'g')"
    parts = f"regexp_extract({spaced}, {literal(PARTS)}, {literals(PART_NAMES)})"
    whens = " ".join(f"when {test} then {value}" for test, value in shortcuts.items())
    return f"case {whens} when {cell} <> '' then {let('part', parts, _assemble(conventions))} end"


def date_fix(cell: str, conventions: Conventions) -> str:
    order = conventions.date_order
    general = "Write a real date, such as 2026-01-31 or 2026-01-31 14:30, or leave it blank. " + (
        f"This file is read {order}; ews_date_order changes that."
        if order
        else "For dates such as 01/02/2026, set ews_date_order to day_first or month_first."
    )
    if conventions.time_zone:
        return literal(general)
    offset = matches(cell, r".*:\d\d.*[+-](0?[1-9]|1\d|00:?[1-9])[\d:]*\s*")
    zone = "Set ews_time_zone to the institution's time zone, such as Europe/London."
    return f"case when {offset} then {literal(zone)} else {literal(general)} end"


def _assemble(conventions: Conventions) -> str:
    words = r"regexp_replace(replace(part.day, 'SEPT ', 'SEP '), '(\d)(ST|ND|RD|TH)\b', '\1')"
    dashed = f"trim(regexp_replace({words}, '[-/., ]+', '-', 'g'), '-')"
    day = let("dashed", dashed, _day(conventions.date_order))
    hour = "try_cast(part.hour as integer)"
    hour = f"""case when part.half = '' then {hour}
        when {hour} <= 12 then {hour} % 12 + if(part.half = 'P', 12, 0) end"""
    second = "if(part.second = '', '00', replace(part.second, ',', '.'))"
    time = f"try_cast(({hour}) || ':' || part.minute || ':' || {second} as time)"
    stamp = f"{day}::date + if(part.hour = '', time '00:00', {time})"

    digits = r"regexp_extract(part.zone, '(\d\d??):?(\d\d)?$', ['hours', 'minutes'])"
    minutes = f"""if(part.zone[1] = '-', -1, 1) * (
        60 * coalesce(try_cast({digits}.hours as integer), 0)
        + coalesce(try_cast({digits}.minutes as integer), 0))"""
    local = local_time(f"timezone('UTC', stamp - to_minutes({minutes}))", conventions.time_zone)
    widest = 14 * 60 if conventions.time_zone else 0
    body = f"case when part.zone = '' then stamp when abs({minutes}) <= {widest} then {local} end"
    return let("stamp", stamp, body)


def _day(order: str | None) -> str:
    readings = {
        name: f"try_strptime(dashed, ['{first}-{second}-%y', '{first}-{second}-%Y'])"
        for name, (first, second) in ORDERS.items()
    }
    one, other = readings.values()
    only_reading = f"case when coalesce({one} = {other}, true) then coalesce({one}, {other}) end"
    year_first = matches("dashed", r"\d{4}-\d\d?-\d\d?")
    compact = matches("dashed", r"(19|20)\d{6}")
    year_last = matches("dashed", r"\d\d?-\d\d?-(\d\d|\d{4})")
    named = matches("dashed", r"(\d+-?[A-Z]+-?|[A-Z]+-\d+-)(\d\d|\d{4})")
    return f"""case
        when {year_first} then try_strptime(dashed, '%Y-%m-%d')
        when {compact} then try_strptime(dashed, '%Y%m%d')
        when {year_last} then {readings[order] if order else only_reading}
        when {named} then try_strptime(dashed, {literals(NAMED_MONTH_FORMATS)})
    end"""
