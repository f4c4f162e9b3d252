"""Takes chains that were made elsewhere."""
