"""Authors' own releases, compiled unedited into a cache and loaded from it.

`pinned` lists them. `compilation` takes one from its `archive`, through the `toolchain`'s commands
run as `jobs`, into the `cache`, where `loading` finds it. `modules` needs no compiler.
"""
