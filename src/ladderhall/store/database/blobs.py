"""Values that are stored whole, as JSON.

Their fields' names are the stored format. So are the defaults under `omit_defaults`, and the order under
`array_like`. Give a new field a default and put it last; anything else needs a migration.
"""

import msgspec


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
