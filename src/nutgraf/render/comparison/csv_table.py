"""A comparison as CSV, with every figure in full."""

import csv
import io

from nutgraf.render.escaping import for_spreadsheet
from nutgraf.render.tables import MEASURES, Report


def comparison_csv(report: Report) -> str:
    settings = {
        "settings": for_spreadsheet(report["settings"]["description"]),
        "command": for_spreadsheet(report["settings"]["command"]),
    }
    records = [_flat(row) | settings for row in report["methods"] + report["levels"]]
    output = io.StringIO()
    writer = csv.DictWriter(output, records[0], extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    return output.getvalue()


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
