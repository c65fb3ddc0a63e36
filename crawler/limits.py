"""The default limits on a page, for a crawl and an import alike. Importing this costs nothing."""

MAX_PAGE_BYTES = 10 * 2**20
MAX_LINKS = 5000
MAX_REDIRECTS = 10
