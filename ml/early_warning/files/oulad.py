"""The seven files of the Open University Learning Analytics Dataset.

Kuzilek, Hlosta and Zdrahal (2017), doi:10.1038/sdata.2017.171, CC BY 4.0.
"""

from typing import Any

from early_warning.files.reader import read_input
from early_warning.warehouse import FileQuery

MODULE = ["code_module", "code_presentation"]
# The text columns and the number columns that are used. Dates are days from the term's start.
TABLES = {
    "courses": (MODULE, ["module_presentation_length"]),
    "assessments": ([*MODULE, "id_assessment", "assessment_type"], ["date", "weight"]),
    "studentInfo": (
        [
            *MODULE,
            *("id_student", "gender", "disability", "age_band", "imd_band"),
            *("highest_education", "final_result"),
        ],
        ["num_of_prev_attempts", "studied_credits"],
    ),
    "studentRegistration": ([*MODULE, "id_student"], ["date_registration", "date_unregistration"]),
    "studentAssessment": (
        ["id_assessment", "id_student"],
        ["date_submitted", "is_banked", "score"],
    ),
    "vle": (["id_site", "activity_type"], []),
    "studentVle": ([*MODULE, "id_student", "id_site"], ["date", "sum_click"]),
}


def read_table(name: str, settings: dict[str, Any]) -> FileQuery:
    texts, numbers = TABLES[name]
    required = dict.fromkeys(texts, "text") | dict.fromkeys(numbers, "number")
    layout = {name: {"required": required, "optional": {}, "must_exist": True}}
    return read_input(name, {"data_dir": settings["data_dir"], "input_layout": layout})
