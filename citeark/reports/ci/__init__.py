"""The gate's result, for each place where people look."""
