"""From a URL to a page over HTTP: politely, safely, and within limits."""
