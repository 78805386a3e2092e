"""The gate's result: `messages` words it, and each other module writes one output."""
