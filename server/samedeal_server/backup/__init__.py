"""Everything stored, to one file and back, in constant memory."""
