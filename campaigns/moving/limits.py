"""How large an archive can be."""

MAX_MEGABYTES = 500
MAX_UNPACKED_MEGABYTES = 1000
# In the terminal, where it is the host's own file on his own disk.
HOSTS_MEGABYTES = 100_000
MAX_FILES = 5000
MAX_ROWS = 500_000
MAX_ROW_MEGABYTES = 4
MAX_PEOPLE = 500
MAX_TEXT = 20_000
# Reading stops at this many.
MAX_PROBLEMS = 20
