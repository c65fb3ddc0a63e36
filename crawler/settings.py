"""Scrapy's settings, and this crawler's own. `-s NAME=VALUE` overrides any of them."""

from scrapy.settings import default_settings

from crawler import limits
from crawler.store import cases
from namesakes import __version__

BOT_NAME = "Namesakes"
SPIDER_MODULES = ["crawler.crawling.spider"]
COMMANDS_MODULE = "crawler.crawling.crawl"

# Politeness
USER_AGENT = f"Namesakes/{__version__} (a crawler that tells apart people who share a name)"
ROBOTSTXT_OBEY = True
DOWNLOAD_DELAY = 1.0
DOWNLOAD_DELAY_JITTER = 0
CONCURRENT_REQUESTS = 100
CRAWL_DELAY_MAX = 10.0
RETRY_AFTER_MAX = 60.0

# Limits
MAX_RESULTS = cases.MAX_RESULTS
MAX_LINKS = limits.MAX_LINKS
DOWNLOAD_MAXSIZE = limits.MAX_PAGE_BYTES
DOWNLOAD_TIMEOUT = 60.0
ANSWER_TIMEOUT = 15.0
REDIRECT_MAX_TIMES = limits.MAX_REDIRECTS
DOWNLOAD_VERIFY_CERTIFICATES = True

LOG_ENABLED = False
LOG_LEVEL = "INFO"

# Robots rules, retries and redirects are in `crawler.fetching`, where each waits for its site's
# turn, so Scrapy's components for them are off. So are its consoles and its other schemes.
TWISTED_REACTOR_ENABLED = False
DOWNLOAD_HANDLERS = dict.fromkeys(["data", "file", "ftp", "ftps", "http", "https", "s3"])
# Requests ask for it by name, so none can fall back on a handler that lacks its guards.
DOWNLOAD_HANDLERS_BY_NAME = {"guarded": "crawler.fetching.handler.Handler"}
DOWNLOADER_MIDDLEWARES_BASE = {"scrapy.downloadermiddlewares.httpcache.HttpCacheMiddleware": 900}
SPIDER_MIDDLEWARES_BASE: dict[str, int] = {}
EXTENSIONS_BASE = {
    path: order
    for path, order in default_settings.EXTENSIONS_BASE.items()
    if path.split(".")[2] in ("closespider", "corestats", "logstats", "memusage", "throttle")
}
RESPONSE_MAX_ACTIVE_SIZE = 0
