"""From scores to tables, charts and the page."""
