PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: run test test-platforms lint bench lock

# Builds the demo. The report is written even if the gate blocks the model.
run: .venv/run.installed
	$(BIN)/dbt build; status=$$?; $(BIN)/ews report && exit $$status

test: lint
	$(BIN)/pytest --numprocesses auto --dist worksteal -m "not engines and not install"

# PostgreSQL, Spark, and installs from a wheel and a git URL. Needs PostgreSQL's server, Java and Python 3.14.
test-platforms: .venv/platforms.installed
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m "engines or install"

lint: export EWS_DATABASE := target/lint.duckdb
lint: .venv/test.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	mkdir -p target
	$(BIN)/sqlfluff lint models analyses --processes 0
	$(BIN)/sqlfluff lint models/sources/oulad --config models/sources/oulad/.sqlfluff
	$(BIN)/sqlfluff lint models/sources/moodle models/staging/platform models/checks/int_ews__platform_problems.sql \
		--config models/sources/moodle/.sqlfluff
	$(BIN)/sqlfluff lint models/sources/canvas --config models/sources/canvas/.sqlfluff
	$(BIN)/sqlfluff lint models/sources/moodle_logs --config models/sources/moodle_logs/.sqlfluff

# make bench DATA=folder-of-oulad-csv-files [BASELINE="python other.py"]
BASELINE ?= $(BIN)/python ../shared/tools/notebook_baseline.py
bench: .venv/test.installed
	$(BIN)/python benchmarks/speed.py "$(DATA)" --baseline "$(BASELINE)"

# Pins every requirement afresh. Needs uv.
PIN := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate --extra duckdb
lock:
	$(PIN) --extra study --extra postgres --extra spark --group dev -o requirements/platforms.txt
	$(PIN) --extra study --group dev -c requirements/platforms.txt -o requirements/test.txt
	$(PIN) -c requirements/platforms.txt -o requirements/run.txt

.venv/%.installed: requirements/%.txt pyproject.toml
	test -d .venv || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement $<
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@
