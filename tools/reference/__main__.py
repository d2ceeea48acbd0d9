from tools.reference import FOLDER, PAGES, generate

for name in PAGES:
    (FOLDER / name).write_text(generate(name), encoding="utf-8", newline="\n")
