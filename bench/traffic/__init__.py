"""A simulated game server and its players, whom the simulator and the real faults both run."""
