"""One claim is evaluated on one dataset, and the result is built with its reasons and notes."""
