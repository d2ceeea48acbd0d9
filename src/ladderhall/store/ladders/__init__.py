"""The ledger of scores, and the standings, ratings and seasons that follow from it."""
