"""Reading stored results again, and choosing among them. No model is loaded."""
