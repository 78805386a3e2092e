"""Evidence becomes datasets, without duplicate runs, and a cell's rows become one arm."""
