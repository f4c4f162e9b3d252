"""From HTML to paragraphs of text, for pages, books, feeds and fields alike."""
