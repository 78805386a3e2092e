"""The SVG plots: `series` chooses what is drawn, and `layout` places it."""
