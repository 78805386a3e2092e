"""Text to predicates, with no I/O. `parser` runs the stages in this order.

`tokenizer` splits the text; `grammar` finds quantities; `attributes` reads the words around them;
`detection` keeps the results; `coordination` shares words among them; `build_predicates` writes
them. `conditions` finds the words that narrow a claim. All stages look words up in `lexicon`.
"""
