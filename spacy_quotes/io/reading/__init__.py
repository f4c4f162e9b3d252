"""From files, folders, URLs and standard input to a stream of documents."""
