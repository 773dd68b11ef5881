"""A daily's pages, as time passes."""

START = '[data-action="start"]'
