"""LaTeX: `tokenizer` splits it, `macros` expands it, and `reader` prints its `commands`."""
