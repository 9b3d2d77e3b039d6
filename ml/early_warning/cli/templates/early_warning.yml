# Settings for `ews check` and `ews build`. To change one, remove the # before it.
# These are the ones that most institutions need; docs/settings.md has the rest.

ews_source: files

# The folder that holds terms.csv, enrolments.csv and the others, relative to this file.
ews_data_dir: .

# The learning platform that supplies coursework and activity: moodle, canvas or moodle_logs.
# Its files are in a folder of that name. To read its tables from the warehouse, name their schema.
# ews_platform: moodle
# ews_platform_schema: public

# Your headers, where they differ from the templates' by more than case and spacing. Ours go first.
# A list joins columns, and a value stands for a column that you lack.
# ews_columns:
#   enrolments: {student_id: Matric No, term_id: [Year, Season], credits: {value: 3}}

# Needed only if no date in a file settles it: day_first or month_first.
# ews_date_order: day_first

# Times that carry an offset, and all of Moodle's and Canvas's, are moved to this zone.
# ews_time_zone: Europe/London

# A mark under the first cut-off is at risk, and one from the second is high. The default is
# [60, 80] out of 100. This is the usual scale in the UK; out of 20, it might be [10, 14].
# ews_band_cutoffs: [40, 70]
# ews_max_mark: 100

# Students are scored every day. These days are also reported on: a day of term, or a share of it.
# ews_checkpoints: {start: 0, mid: "50%"}

# Leaving before this day of term is a change of module, and not an at-risk outcome.
# ews_census_day: 14

# How long a mark takes to come out, where the files do not say.
# ews_marking_lag_days: 14

# The columns of students.csv that ought to be audited. Every other column there is audited too.
# ews_expected_attributes: [first_generation, gender, ethnicity, disability, age_band]

# The build sees only what was known before this date, and predicts for the term then running.
# The default is today.
# ews_as_of_date: 2026-11-02
