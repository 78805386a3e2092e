"""One reader for each kind of file. Each gives a `Document`."""
