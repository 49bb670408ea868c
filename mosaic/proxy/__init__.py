"""Compress the requests of a client that cannot call the library. Needs the `proxy` extra."""
