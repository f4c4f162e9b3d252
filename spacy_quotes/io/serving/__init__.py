"""The HTTP service. It needs the extra `serve`."""
