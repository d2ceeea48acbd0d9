"""The rules count milliseconds, and the API shows seconds."""


def seconds(milliseconds: float | None) -> float | None:
    return None if milliseconds is None else milliseconds / 1000
