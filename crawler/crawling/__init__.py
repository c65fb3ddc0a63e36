"""A crawl: from seeds to stored results and related pages, for one case or thousands."""
