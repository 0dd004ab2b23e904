"""One module per command. Textual is imported only once a full screen is needed."""
