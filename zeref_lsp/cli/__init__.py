"""The command line. It never imports the LSP libraries, which take longer to load than a check."""
