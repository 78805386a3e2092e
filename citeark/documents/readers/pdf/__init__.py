"""PDF: `reader` takes a page's `words`, joins them into `lines`, and groups those in `blocks`."""
