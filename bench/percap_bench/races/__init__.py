"""The parts of the suite. Each measures something, checks the answers, and yields tables."""
