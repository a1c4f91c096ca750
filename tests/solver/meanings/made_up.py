"""A tiny dictionary of our own sentences, written out in WordNet's format."""

from collections import defaultdict

SUFFIXES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
SYNSETS = [
    ("n", "dumpling", 'a boiled ball of dough; "she ate a dumpling"'),
    ("v", "wax", "rub polish into a floor"),
    ("n", "goose", "a farm bird that honks"),
    ("n", "dimple", "a dimple"),
]


def write_wordnet(folder, synsets=SYNSETS, newline="\n"):
    folder.mkdir(exist_ok=True)
    for letter, suffix in SUFFIXES.items():
        data, offsets = ["  1 Made up for the tests."], defaultdict(list)
        for offset, (part, words, gloss) in enumerate(synsets):
            if part == letter:
                names = words.split()
                head = f"{offset:08} 03 {part} {len(names):02x}"
                data.append(f"{head} {' 0 '.join(names)} 0 000 | {gloss}")
                for name in names:
                    offsets[name.lower()].append(f"{offset:08}")
        index = [f"{w} {letter} {len(o)} 0 {len(o)} 0 {' '.join(o)}" for w, o in offsets.items()]
        irregular = ["geese goose"] if letter == "n" else []
        files = {f"data.{suffix}": data, f"index.{suffix}": index, f"{suffix}.exc": irregular}
        for name, lines in files.items():
            (folder / name).write_text("\n".join([*lines, ""]), newline=newline)
    return folder
