from support.report import BY_VERSION, text

OVERRIDE = "ews override --approved-by NAME --reason TEXT --expires-on DATE"


def test_an_approved_build_opens_with_its_students_then_its_verdict_and_says_that_it_is_simulated(
    exports,
):
    page = exports.page()
    assert [each["id"] for each in page.select("section")[:3]] == [
        "students",
        "questions",
        "verdict",
    ]
    this_week = exports.query("worklist", "from t where priority = 'this_week'").num_rows
    assert text(page.h1).startswith(f"{this_week:,} students")
    assert "no measure of staff" in text(page.select_one("#modules"))
    assert "may be used" in text(page.select_one(".headline"))
    assert "Simulated data" in text(page.header)
    assert "Never use these scores" in text(page.main)
    assert OVERRIDE not in text(page.main)
    flagged = exports.query("predictions", "from t where is_flagged").num_rows
    assert f"Today {flagged:,} of" in text(page.select_one("#students"))
    assert page.select("#live, #study") == []


def test_a_blocked_build_says_why_and_how_to_override(exports):
    exports.block("in_term")
    exports.set(source="files")
    page = exports.page()
    verdict = text(page.select_one("#verdict"))
    assert text(page.select_one(".headline")) == "The model for the days of term is blocked"
    assert (
        "During term: first_generation = yes: a gap of 9.0 points. (Newest two terms.)" in verdict
    )
    assert OVERRIDE in verdict
    assert "Blocked" in text(page.select_one("#students"))
    assert "It fails for First generation (yes)" in text(page.select_one("#fairness article"))
    assert "simulated" not in text(page.body).lower()


def test_a_blocked_refit_shows_the_older_version_that_still_scores(exports):
    exports.add_older_version("in_term")
    exports.block("in_term")
    exports.change_version("model_version = 'older'", "is_serving = true")
    page = exports.page()
    assert "an older one is still scoring" in text(page.select_one(".headline"))
    assert "Older version older is in use" in text(page.select_one("#checkpoints"))
    assert [text(heading) for heading in page.select("#fairness h3")] == [
        "During term, proposed Blocked",
        "Start of term Approved",
        "During term, in use Approved",
    ]


def test_an_override_is_named_in_the_verdict_and_the_model_card(exports):
    exports.block("in_term")
    exports.change_version("true", "is_serving = true")
    exports.edit(
        "gate_findings",
        "update t set is_overridden = true, approved_by = 'the provost', "
        "expires_on = '2027-01-31', reason = '<b>outreach</b> is planned'",
    )
    accepted = "Accepted by the provost until 31 January 2027: <b>outreach</b> is planned"
    change = (
        f"update t set decision = 'overridden', reason = '{accepted}' where checkpoint = 'in_term'"
    )
    exports.edit("model_versions", change)
    exports.edit("deployments", change)
    page = exports.page()
    assert "in use under an override" in text(page.select_one(".headline"))
    assert accepted in text(page.select_one("#verdict"))
    assert accepted in text(page.select_one("#card"))


def test_a_pin_is_named_with_how_to_lift_it(exports):
    exports.add_older_version("in_term")
    exports.change_version("checkpoint = 'in_term'", "is_serving = not is_candidate")
    exports.change_version("model_version = 'older'", "is_pinned = true")
    page = exports.page()
    assert "pinned" in text(page.select_one(".headline"))
    assert "Remove the pin" in text(page.select_one("#verdict"))


def test_a_pin_that_fails_the_build_is_not_reported_as_an_approval(exports):
    exports.alert("gate", "ews_pinned_versions has abc, which cannot score.")
    page = exports.page()
    assert text(page.select_one(".headline")) == "A pinned version cannot be used"
    assert "has abc" in text(page.select_one("#verdict"))


def test_a_model_that_could_not_be_fitted_is_not_reported_as_an_approval(exports):
    exports.edit("model_versions", "delete from t where checkpoint = 'start'")
    assert (
        text(exports.page().select_one(".headline"))
        == "No model could be fitted for the start of term"
    )


def test_a_blocked_model_is_shown_beside_the_one_in_its_place(exports):
    assert exports.page().select("#choice") == []
    exports.edit(
        "blocked_models",
        "insert into t values "
        "('v1', 'blocked', 'v1', 'in_term', 0.84, 0.8, 0.6, 'gender', 'F', 0.06, 30, 1, ''), "
        "('v1', 'serving', 'v2', 'start', 0.6, 0.79, 0.45, 'gender', 'M', 0.02, 30, 59, '')",
    )
    rows = exports.page().select("#choice tbody tr")
    assert [[text(cell) for cell in row.select("td")][2:6] for row in rows] == [
        ["60.0%", "0.840", "6.0Gender: female", "yesterday"],
        ["45.0%", "0.600", "2.0Gender: male", "59 days ago"],
    ]


def test_without_students_it_does_not_claim_fairness(exports):
    exports.edit(
        "fairness_audit",
        "create or replace table t as (from t where kind = 'context') union all by name "
        "select distinct model_version, checkpoint, scope, kind, attribute, "
        "'not_recorded' as group_value, 'not_recorded' as status, false as is_suppressed "
        "from t where kind = 'attribute'",
    )
    page = exports.page()
    assert "fairness could not be checked" in text(page.select_one(".headline"))
    assert "Not recorded: age band, disability" in text(page.select_one("#unaudited"))
    assert page.select("#fairness svg") == []


def test_without_a_backtest_it_says_that_nothing_was_tested(exports):
    for table in (*BY_VERSION[2:], "predictions", "drift"):
        exports.edit(table, "delete from t")
    exports.change_version("true", "decision = 'blocked', is_serving = false")
    page = exports.page()
    assert "no student is being scored" in text(page.select_one(".headline"))
    assert "Load more finished terms" in text(page.select_one("#verdict"))
    assert "Not tested: Start of term and During term" in text(page.select_one("#unaudited"))
    assert page.select("svg") == []


def test_without_any_version_there_is_still_a_page(exports):
    for table in (*BY_VERSION, "predictions", "drift"):
        exports.edit(table, "delete from t")
    assert "no student is being scored" in text(exports.page().select_one(".headline"))


def test_a_cut_list_is_headlined_by_its_own_size_and_recall(exports):
    exports.set(worklist_capacity=20)
    exports.edit(
        "prediction_summary", "update t set worklist_students = 160, worklist_recall = 0.21"
    )
    assert "cut to 20 for each programme and mode160" in text(
        exports.page().select_one("#students")
    )
    assert "such a list held 21% of the enrolments" in text(exports.page().select_one("#students"))


def test_a_gap_among_leavers_is_in_the_open_and_in_a_deans_words(exports):
    exports.edit(
        "persistence_audit",
        "update t set attribute = 'imd_band', group_value = '0-20%', gap = 0.11, status = 'fail' "
        "where group_value = 'female' and checkpoint = 'mid'",
    )
    panel = exports.page().select_one("#leavers")
    panel.details.decompose()
    assert "Deprivation band (most deprived 20%)" in text(panel)
    assert "11.0" in text(panel.table)


def test_a_question_without_its_input_says_what_to_supply(exports):
    for table in ("persistence_audit", "contact_audit", "contact_effect", "vendor_comparison"):
        exports.edit(table, "delete from t")
    needed = [text(code) for code in exports.page().select("#questions .empty code")]
    assert needed == ["persistence", "contacts", "contacts", "vendor_predictions"]
