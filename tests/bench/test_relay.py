"""The relay that the benchmarks put between a node and its database."""

import select
import socket
from contextlib import ExitStack

import pytest

from bench.relay import Relay


@pytest.fixture
def link():
    """The relay, and the two ends of a connection through it."""
    with ExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        relay = stack.enter_context(Relay(listener.getsockname()[1], delay=0.001))
        caller = stack.enter_context(socket.create_connection(("127.0.0.1", relay.port), timeout=30))
        target = stack.enter_context(listener.accept()[0])
        target.settimeout(30)
        yield relay, caller, target


def silent(end):
    return not select.select([end], [], [], 0.05)[0]


def test_a_stall_holds_bytes_and_the_close_and_loses_neither(link):
    relay, caller, target = link
    relay.stall()
    target.sendall(b"one")
    target.sendall(b"two")
    target.close()
    assert silent(caller)
    relay.resume()
    assert caller.makefile("rb").read() == b"onetwo"


def test_a_cut_loses_the_answer_to_what_was_heard(link):
    relay, caller, target = link
    relay.stall(replies_only=True)
    caller.sendall(b"commit")
    assert target.recv(10) == b"commit"
    target.sendall(b"done")
    assert relay.cut() == 1
    for end in (caller, target):
        with pytest.raises(ConnectionResetError):
            end.recv(10)
