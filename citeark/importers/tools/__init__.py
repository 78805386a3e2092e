"""One module for each tool: `fits` knows its output, and `read` parses it into records."""
