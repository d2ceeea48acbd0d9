"""Puts a message into words, for the wire."""

from ladderhall.api import wire
from ladderhall.core.message import Message
from ladderhall.messages.catalogue import ENGLISH


def worded(message: Message) -> wire.Message:
    return wire.Message(message.code, message.parameters, ENGLISH.format(message))
