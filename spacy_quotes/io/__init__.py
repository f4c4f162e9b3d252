"""Input and output for many documents: reading, fetching, running the pipeline and writing."""
