"""The report of a back-test or a simulation, as one self-contained HTML page."""
