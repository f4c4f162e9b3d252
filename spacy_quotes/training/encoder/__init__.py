"""Fine-tunes the encoder behind `quote_tagger`."""
