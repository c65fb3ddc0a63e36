"""The download handler on aiohttp, and what it shares with the middlewares."""
