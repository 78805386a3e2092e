"""A claim's words become a scale (what is divided by what) and an accepted range on it."""
