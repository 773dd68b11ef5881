"""Which day it is, and when each day ends."""
