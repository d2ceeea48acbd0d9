"""Who is who in a file: one player for each name, whatever its stray spaces and letter case."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict

from ladderhall.analysis.history.export_cells import unescape_formulas
from ladderhall.analysis.history.read_options import FaultyRow, quoted
from ladderhall.analysis.history.reader.grids import MEMBERS
from ladderhall.core import ids
from ladderhall.core.accounts.names import visible_part

LONGEST_NAME = 128
_ID = re.compile(r"(?!\.\.?$)[A-Za-z0-9._:@|+=-]{1,128}")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_NOT_NAMES = frozenset({"#n/a", "#ref!", "#value!", "#name?", "#div/0!", "#null!", "#num!"})


def id_for(name: str) -> str:
    """A name that is a valid id is its own. Any other gets its plain letters and a digest of all of it."""
    return name if _ID.fullmatch(name) and not ids.ours(name) else _derived(name)


def _derived(name: str) -> str:
    lowered = _straightened(name).lower()
    plain = unicodedata.normalize("NFKD", lowered).encode("ascii", "ignore").decode().lower()
    words = "-".join(re.findall("[a-z0-9]+", plain))[:40].strip("-")
    return f"{words or 'player'}.{hashlib.sha256(lowered.encode()).hexdigest()[:10]}"


def _straightened(name: str) -> str:
    """Phones and spreadsheets curl an apostrophe as it is typed."""
    return name.replace("\u2019", "'")


def tidied(cell: str) -> str:
    return " ".join(visible_part(_COLOUR.sub("", unescape_formulas(" ".join(cell.split())))).split())


class People:
    """While a file is read a player goes by a key. The id waits until every spelling has been seen."""

    def __init__(self, exact: bool, exported: bool) -> None:
        self.exact, self._exported = exact, exported
        self._keys: dict[str, str] = {}
        self._uses: Counter[str] = Counter()
        self._names: dict[str, str] = {}

    def key(self, cell: str, name: str = "") -> str:
        key = self._keys.get(cell)
        if key is None:
            key = self._keys[cell] = self.key_of(_checked(cell))
        self._uses[cell] += 1
        if name and key not in self._names:
            self._names[key] = tidied(name)[:LONGEST_NAME]
        return key

    def key_of(self, name: str) -> str:
        return _straightened(name if self.exact else name.lower())

    def name(self, key: str) -> str:
        return self._names.get(key) or next(tidied(cell) for cell, its in self._keys.items() if its == key)

    def settled(self) -> dict[str, tuple[str, str]]:
        """Each key's id and name, from its most usual spelling."""
        spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for cell, uses in self._uses.items():
            spellings[self._keys[cell]][tidied(cell)] += uses
        found, taken = {}, set()
        for key, uses_of in spellings.items():
            usual = max(uses_of, key=lambda spelling: (uses_of[spelling] * _trust(spelling), spelling))
            player = usual if self._exported and _ID.fullmatch(usual) else id_for(usual)
            if player in taken:
                # Only --keep-case tells such names apart.
                player += f".{hashlib.sha256(usual.encode()).hexdigest()[:10]}"
            taken.add(player)
            found[key] = player, self._names.get(key) or usual
        return found


def _trust(spelling: str) -> int:
    """A name is more often typed all in one case by a slip than given capitals by one."""
    return 1 if spelling.isupper() else 3 if spelling.islower() else 7


def _checked(cell: str) -> str:
    if MEMBERS in cell:
        raise FaultyRow("a list of players stands where one is expected.")
    if re.search(r"[\r\n].*[,;\t|]", cell):
        raise FaultyRow('a quote (") opens in a name and takes in the rows below. Close or remove it.')
    if not (name := tidied(cell)):
        raise FaultyRow("a player's name is empty.")
    if len(name) > LONGEST_NAME:
        raise FaultyRow(f"the name {quoted(name)} has over {LONGEST_NAME} characters.")
    if name.lower() in _NOT_NAMES:
        raise FaultyRow(f"{quoted(name)} is a spreadsheet's error, not a name.")
    return name
