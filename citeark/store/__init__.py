"""citeark's own files on disk. `locate` turns a name into paths, `files` and `decoding` give their
text, and a `*_file` module or `bundle` validates it into a model, with `validation_errors` for the
messages. `redacted` takes secrets out on the way in and out.
"""
