"""The live matches of one server process: locks, cache, timers, presence and subscribers."""
