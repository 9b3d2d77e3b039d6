"""A small registry in text, in which each student differs from a plain one in one way.

A plain student has 70 for art last spring. This autumn they take law, handed in the quiz and the
essay on time for 60 and 80 out of 100, and visit every fourth day. Mid-term is 21 October.
"""

import pandas as pd

QUIZ = {"submitted_at": "2026-09-14 10:00:00", "marked_at": "2026-09-14 10:00:00", "score": "6"}
ESSAY = {"submitted_at": "2026-09-30 10:00:00", "marked_at": "2026-10-05 10:00:00", "score": "80"}
NOT_HANDED_IN = {"submitted_at": "", "marked_at": "", "score": ""}
TERMS = [
    {"term_id": "spring", "starts_on": "2026-01-12", "ends_on": "2026-04-22"},
    {"term_id": "autumn", "starts_on": "2026-09-01", "ends_on": "2026-12-10"},
]


class Registry:
    def __init__(self):
        self.rows = {"terms": list(TERMS)}

    def add(self, name, **row):
        self.rows.setdefault(name, []).append(row)

    def module(self, module, *, classmates=12, quiz=({},), essay=({},)):
        """Its quiz and essay, and plain classmates to be compared with."""
        work = {
            "quiz": (quiz, {"kind": "quiz", "due_on": "2026-09-15", "max_score": "10"}),
            "essay": (essay, {"kind": "assignment", "due_on": "2026-10-01"}),
        }
        for name, (changes, usual) in work.items():
            ids = {"assessment_id": f"{module}-{name}", "module_id": module, "term_id": "autumn"}
            for change in changes:
                self.add("assessments", **{**ids, "weight": "50", **usual, **change})
        for number in range(classmates):
            mark = str(40 + 5 * number)
            self.student(f"{module}-{number}", module=module, spring=[{"final_mark": mark}])

    def student(self, name, *, module="law", visits=12, platform_id=None, **changes):
        """`spring`, `autumn`, `quiz` and `essay` each list that input's rows, as changes."""
        enrolment = {"student_id": name, "credits": "3", "section_id": "a"}
        user = {"student_id": platform_id or name}
        usual = {
            "spring": {**enrolment, "module_id": "art", "term_id": "spring", "final_mark": "70"},
            "autumn": {
                **enrolment,
                "module_id": module,
                "term_id": "autumn",
                "enrolled_on": "2026-08-01",
            },
            "quiz": {**user, "assessment_id": f"{module}-quiz", **QUIZ},
            "essay": {**user, "assessment_id": f"{module}-essay", **ESSAY},
        }
        for part, row in usual.items():
            for change in changes.pop(part, [{}]):
                self.add("enrolments" if "term_id" in row else "submissions", **{**row, **change})
        assert not changes
        self.add("students", student_id=name, campus="city")
        for day in pd.date_range("2026-09-02", periods=visits, freq="4D").strftime("%F"):
            self.add("activity", **user, module_id=module, term_id="autumn", occurred_at=day)

    def write(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        for name, rows in self.rows.items():
            pd.DataFrame(rows).to_csv(folder / f"{name}.csv", index=False)
        return {"source": "files", "data_dir": str(folder), "as_of_date": "2026-11-02"}
