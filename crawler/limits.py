"""The default limits, for a crawl and an import alike. Importing this costs nothing."""

MAX_PAGE_BYTES = 10 * 2**20
MAX_LINKS = 5000
MAX_REDIRECTS = 10
#: A page that waits longer before it refreshes to another was meant to be read.
MAX_REFRESH_SECONDS = 10
