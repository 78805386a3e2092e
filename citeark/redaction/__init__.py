"""Keeps secrets and home folders out of what citeark writes. It needs the standard library alone.

`names` tells by a name whether its value is a secret, `spans` finds secrets in text, `placeholders`
replaces them, and `text` adds what depends on the machine.
"""
