"""Many documents at once: reading, fetching, running the pipeline, writing and reporting."""
