"""From records to files that survive a crash."""
