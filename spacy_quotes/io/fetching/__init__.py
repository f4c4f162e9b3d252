"""Downloads that are bounded in time and size, and in where they may lead."""
