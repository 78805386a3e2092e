"""Words that serve several quantities of a sentence: "cuts time by 9% and size by 5%".

`conjuncts` relates neighbours; `ellipsis` shares verbs and nouns, then `modifier_scope` bounds.
"""
