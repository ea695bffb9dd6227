"""A comparison as CSV, with every figure in full."""

import csv
import io

from nutgraf.render.escaping import for_spreadsheet
from nutgraf.render.tables import MEASURES, Report


def comparison_csv(report: Report) -> str:
    records = []
    for row in report["methods"] + report["levels"]:
        record: Report = {}
        for key, value in row.items():
            if not isinstance(value, dict):
                record[key] = for_spreadsheet(value) if isinstance(value, str) else value
                continue
            for measure in MEASURES:
                name, (low, high) = f"{key}_{measure}", value[f"{measure}_interval"]
                record |= {name: value[measure], f"{name}_low": low, f"{name}_high": high}
        settings = {
            "settings": report["settings"]["description"],
            "command": report["settings"]["command"],
        }
        records.append(record | {key: for_spreadsheet(text) for key, text in settings.items()})
    output = io.StringIO()
    writer = csv.DictWriter(output, records[0], extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    return output.getvalue()
