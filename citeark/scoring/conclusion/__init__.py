"""Each result gets a label, the labels combine into one, and other words are suggested."""
