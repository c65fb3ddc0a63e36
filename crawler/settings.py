"""The project's Scrapy settings. `-s NAME=VALUE` overrides any of them.

`docs/crawling.md` explains them, and `docs/extending.md` shows how to add components.
"""

from scrapy.settings import default_settings

from crawler import limits
from crawler.store import cases
from namesakes import __version__

BOT_NAME = "Namesakes"
SPIDER_MODULES = ["crawler.spiders"]

# Your own components go here. The project's are under the names that end in _BASE, further down,
# so that setting these adds to them and replaces none.
DOWNLOADER_MIDDLEWARES: dict[str, int | None] = {}
ITEM_PIPELINES: dict[str, int | None] = {}

# Politeness
USER_AGENT = f"Namesakes/{__version__}"
ROBOTSTXT_OBEY = True
DOWNLOAD_DELAY = 1.0
DOWNLOAD_DELAY_JITTER = 0
CONCURRENT_REQUESTS = 100
CRAWL_DELAY_MAX = 10.0
RETRY_AFTER_MAX = 60.0
# A site that times out or cannot be reached is left for the next crawl.
RETRY_EXCEPTIONS = [
    "scrapy.exceptions.DecompressionError",
    "scrapy.exceptions.ResponseDataLossError",
]
RETRY_GIVE_UP_LOG_LEVEL = "INFO"

# Limits
MAX_RESULTS = cases.MAX_RESULTS
MAX_LINKS = limits.MAX_LINKS
DOWNLOAD_MAXSIZE = limits.MAX_PAGE_BYTES
DOWNLOAD_TIMEOUT = 60.0
ANSWER_TIMEOUT = 15.0
REDIRECT_MAX_TIMES = limits.MAX_REDIRECTS
DOWNLOAD_FAIL_ON_DATALOSS = False
# The spider bounds the responses that it holds, without waiting for the garbage collector.
RESPONSE_MAX_ACTIVE_SIZE = 0

# Safety
ALLOW_PRIVATE = False
DOWNLOAD_VERIFY_CERTIFICATES = True
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False

# The commands print a summary instead. Setting LOG_LEVEL or LOG_FILE turns the log on.
LOG_ENABLED = False
LOG_LEVEL = "INFO"

# Components
TWISTED_REACTOR_ENABLED = False
DOWNLOAD_HANDLERS = {
    "http": "crawler.download.handler.HttpDownloadHandler",
    "https": "crawler.download.handler.HttpDownloadHandler",
    "data": None,
    "ftp": None,
    "ftps": None,
    "s3": None,
}
# Each has the place of Scrapy's own, where there is one. There is none for cookies.
DOWNLOADER_MIDDLEWARES_BASE = {
    "crawler.middlewares.private_addresses.PrivateAddressMiddleware": 50,
    "crawler.middlewares.robots.RobotsTxtMiddleware": 100,
    "scrapy.downloadermiddlewares.httpauth.HttpAuthMiddleware": 300,
    "scrapy.downloadermiddlewares.downloadtimeout.DownloadTimeoutMiddleware": 350,
    "scrapy.downloadermiddlewares.defaultheaders.DefaultHeadersMiddleware": 400,
    "scrapy.downloadermiddlewares.useragent.UserAgentMiddleware": 500,
    "crawler.middlewares.retry.RetryMiddleware": 550,
    "crawler.middlewares.compression.CompressionMiddleware": 590,
    "crawler.middlewares.redirect.RedirectMiddleware": 600,
    "crawler.middlewares.proxy.ProxyMiddleware": 750,
    "scrapy.downloadermiddlewares.stats.DownloaderStats": 850,
    "scrapy.downloadermiddlewares.httpcache.HttpCacheMiddleware": 900,
    "crawler.middlewares.private_addresses.PrivateNameMiddleware": 1_000_000,
    "crawler.middlewares.rate_limit.RateLimitMiddleware": 1_000_001,
}
DOWNLOADER_MIDDLEWARE_RESPONSE_EXCEPTIONS = True
ITEM_PIPELINES_BASE = {
    "crawler.pipelines.TrackingPipeline": -1_000_000,
    "crawler.pipelines.StorePipeline": 1_000_000,
}
# Scrapy's act on scheduled requests, of which the spider makes none.
SPIDER_MIDDLEWARES_BASE: dict[str, int] = {}
# Not the consoles, which are off and take time to import.
EXTENSIONS_BASE = {
    path: order
    for path, order in default_settings.EXTENSIONS_BASE.items()
    if path.split(".")[2] not in ("telnet", "remote_control")
} | {"crawler.extensions.LoggedErrors": -1}
FEED_EXPORT_ENCODING = "utf-8"
FEED_EXPORTERS_BASE = default_settings.FEED_EXPORTERS_BASE | {
    "csv": "crawler.exporters.InertCsvExporter"
}
FEED_STORAGES_BASE = default_settings.FEED_STORAGES_BASE | dict.fromkeys(
    ["", "file"], "crawler.exporters.PrivateFileStorage"
)
