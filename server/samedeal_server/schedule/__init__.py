"""Admin tools for which deal each day gets."""
