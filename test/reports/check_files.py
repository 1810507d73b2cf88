"""Reads the reports of report.test as their consumers do."""

import json
import re
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

HOSTILE_FILE = "a <b>&'c'.mlir"
HOSTILE_NAME = "</script><img src=x onerror=alert(1)>```]]>"

suites = ElementTree.parse("report.junit").getroot()
cases = list(suites.iter("testcase"))
assert int(suites.get("tests")) == len(cases) == 6
assert int(suites.get("failures")) == len(list(suites.iter("failure"))) == 3
(known,) = (case for case in cases if case.find("skipped") is not None)
assert (known.get("file"), known.get("line")) == ("clamp.mlir", "2")
(hostile,) = (case for case in cases if case.get("file") == HOSTILE_FILE)
assert hostile.get("name").startswith("@" + HOSTILE_NAME)
assert "before  = -inf" in hostile.find("failure").text

sarif = json.loads(Path("report.sarif").read_text())
assert sarif["version"] == "2.1.0"
(run,) = sarif["runs"]
rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
for rule in rules.values():
    assert rule["fullDescription"]["text"] and rule["help"]["text"]
results = {r["partialFingerprints"]["primaryLocationLineHash"]: r for r in run["results"]}
assert len(results) == len(run["results"]) == 3
for result in results.values():
    assert result["ruleId"] in rules
    assert "](" not in result["message"]["text"]
    assert not re.search(r"(?<!\{)\{0\}", result["message"]["text"])
    place = result["locations"][0]["physicalLocation"]
    uri = place["artifactLocation"]["uri"]
    assert re.fullmatch(r"[\w./%-]+", uri)
    lines = Path(unquote(uri)).read_text().split("\n")
    assert "func.func" in lines[place["region"]["startLine"] - 1]
    assert place["region"]["startLine"] <= place["region"]["endLine"] <= len(lines)
    assert place["region"]["startColumn"] and place["region"]["endColumn"]
assert "canonicalize-ClampIsNoOp-3b2101c1" not in results

# Outside code blocks and spans, nothing of the user's is left.
markdown = Path("report.markdown").read_text()
assert "<i>A note</i>" in markdown
prose = re.sub(r"(?ms)^(`{3,})\w*$.*?^\1`*$", "", markdown)
prose = re.sub(r"(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)", "", prose)
assert not re.search(r"[<>`@\[]", prose), prose
