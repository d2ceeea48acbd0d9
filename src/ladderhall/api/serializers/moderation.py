"""Restrictions and reports, as wire models."""

from dataclasses import asdict
from typing import Any

from ladderhall.api import wire
from ladderhall.api.serializers.accounts import player
from ladderhall.core.instants import instant
from ladderhall.store.accounts.players import Player
from ladderhall.store.moderation.reports import Report
from ladderhall.store.moderation.restrictions import Restriction


def restriction(found: Restriction, now: int) -> wire.Restriction:
    instants = {name: instant(getattr(found, name)) for name in ("created_at", "ends_at", "lifted_at")}
    return wire.Restriction(**asdict(found) | instants, holds=found.holds(now))


def report(found: Report, reporter: Player) -> wire.Report:
    shown: dict[str, Any] = {"at": instant(found.at), "reporter": player(reporter)}
    return wire.Report(**asdict(found) | shown)
