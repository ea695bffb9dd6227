"""A comparison as CSV, with every figure in full."""

from nutgraf.render.escaping import for_spreadsheet
from nutgraf.render.tables import MEASURES, Report, csv_text


def comparison_csv(report: Report) -> str:
    settings = {
        "settings": for_spreadsheet(report["settings"]["description"]),
        "command": for_spreadsheet(report["settings"]["command"]),
    }
    return csv_text([_flat(row) | settings for row in report["methods"] + report["levels"]])


def _flat(row: Report) -> Report:
    """Each measure of each metric gets three columns."""
    record: Report = {}
    for key, value in row.items():
        if isinstance(value, dict):
            for measure in MEASURES:
                low, high = value[f"{measure}_interval"]
                record[f"{key}_{measure}"] = value[measure]
                record[f"{key}_{measure}_low"] = low
                record[f"{key}_{measure}_high"] = high
        elif isinstance(value, str):
            record[key] = for_spreadsheet(value)
        else:
            record[key] = value
    return record
