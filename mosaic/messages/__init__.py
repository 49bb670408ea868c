"""Read any provider's request into one form, and write edits back in the shape that came in."""
