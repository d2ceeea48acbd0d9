"""Summaries of the history, which keep the console's pages quick however long that grows.

A timer brings each up to date. A reader adds whatever the timer has yet to reach, so its answer is always
current.
"""
