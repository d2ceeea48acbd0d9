"""`make promises`: records this version as the last release. Run it only when making a release."""

import json
import sys

from ladderhall.store.migrate import revisions
from tests.promises import stored_hall
from tests.promises.surfaces import RECORDED, ROOT, SURFACES, record, unlisted_breaks

if found := [each for name in SURFACES for each in unlisted_breaks(name)]:
    sys.exit("\n  ".join(["Nothing was recorded, because this version breaks the last release:", *found]))
pages = [ROOT / "README.md", *(page for page in ROOT.glob("docs/**/*.md") if page.stem != "architecture")]
manual = [page.read_text(encoding="utf-8") for page in pages]
for name in SURFACES:
    (RECORDED / name).write_text(json.dumps(record(name, manual), indent=1) + "\n", encoding="utf-8")
if not (folder := RECORDED / f"hall-{revisions()[0]}").exists():
    stored_hall.write(folder)
