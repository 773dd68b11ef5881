"""Several secret deals, each open for a time, scored by place."""
