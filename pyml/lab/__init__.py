"""Everything that the page calls. `requests` is the way in; nothing here is public API."""
