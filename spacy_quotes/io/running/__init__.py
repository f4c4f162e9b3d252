"""From documents to records: in this process, in several, or on a cluster."""
