"""The default method: a network that follows each character through the conversation."""
