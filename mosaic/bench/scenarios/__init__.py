"""Seeded synthetic conversations, and the simulated summariser that goes with them."""
