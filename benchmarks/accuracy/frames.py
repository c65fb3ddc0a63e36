"""The frames of today's web, put around old pages. Sites of all kinds share a few of them."""

from dataclasses import replace
from random import Random

from clusterer.methods.learned.training.labelled import Labelled
from crawler.store.records import Result
from crawler.urls import site

# For each part of a frame, what its makers write and where they link.
_PARTS = (
    (
        "We and our 847 partners use cookies to personalise advertising and measure audiences."
        "|Accept all|Manage preferences|https://consent.vendorly.test/vendors",
        "Your data, your choice. Trackers help Quantrix Media tailor what you see.|Agree and close"
        "|Strictly necessary|Performance analytics|https://quantrix.test/choices",
        "Diese Webseite speichert Informationen auf Ihrem Endgerät.|Einverstanden|Ablehnen"
        "|https://einwilligung.test/anbieter",
    ),
    (
        "Home|Trending|Podcasts|Newsletters|Marketplace|Dark mode|https://shop.brightloom.test/",
        "Skip to content|Explore|Pricing|Enterprise|Changelog|Download for iOS and Android"
        "|https://apps.apple.com/app/id4815162342|https://play.google.com/store/apps/details?id=x",
        "Menu|World|Lifestyle|Horoscopes|Crosswords|Live TV|https://puzzles.gridwise.test/daily",
    ),
    (
        "Share on Facebook|Post to Bluesky|WhatsApp|Copy link|https://www.facebook.com/sharer.php"
        "|https://twitter.com/intent/tweet|https://www.addtoany.com/share",
        "Enjoyed this? Tip the author on Kofiko|Join the conversation with Threadly Comments"
        "|https://threadly.test/about|https://www.instagram.com/threadlyhq",
    ),
    (
        "Recommended for you|Seventeen Mediterranean Villas That Cost Less Than A Hatchback"
        "|Cardiologists Beg Retirees To Try This Breakfast|https://feed.clickharbor.test/villas",
        "Most read|Taylor Vance wins the Lisbon Marathon|Orbital Dynamics recalls its scooters"
        "|https://wire.newsloom.test/marathon|https://wire.newsloom.test/scooters",
    ),
    (
        "© 2026 Northgate Digital Holdings. All rights reserved.|Modern Slavery Statement"
        "|12 Harbour Square, Wilmington, Delaware|help@northgate.test|+1 302 555 0142"
        "|https://northgate.test/careers|https://www.linkedin.com/company/northgate",
        "Proudly built with Sitecraft|Theme Aurora by Pixel Foundry|Protected by reCAPTCHA"
        "|https://sitecraft.test/|https://pixelfoundry.test/themes/aurora",
        "Accessibility|Sitemap|Advertise with Meridian Publishing Group|Gift cards"
        "|https://meridian.test/advertise|https://www.youtube.com/@meridian",
    ),
)


def framed(case: Labelled, random: Random) -> Labelled:
    """Each site gets a frame. On half of the sites no markup gives it away."""
    salt = random.random()

    def change(result: Result) -> Result:
        page, choice = result.page, Random(f"{salt}{site(result.page.url)}")
        if not page.blocks:
            return result
        parts = [choice.choice(part).split("|") for part in _PARTS]
        top, bottom = (
            [line for part in side for line in part if "://" not in line]
            for side in (parts[:2], parts[2:])
        )
        blocks = (*top, *page.blocks, *bottom)
        links = (*page.links, *(line for part in parts for line in part if "://" in line))
        marked_blocks = {at + len(top) for at in page.frame_blocks}
        marked_links = set(page.frame_links)
        if choice.random() < 0.5:
            marked_blocks.update(range(len(top)), range(len(blocks) - len(bottom), len(blocks)))
            marked_links.update(range(len(page.links), len(links)))
        page = replace(
            page,
            blocks=blocks,
            links=links,
            frame_blocks=frozenset(marked_blocks),
            frame_links=frozenset(marked_links),
        )
        return replace(result, page=page)

    return case.changing(change)
