"""Sites that much of the web links to, which a small crawl cannot recognise by counting."""

# Orders of magnitude are enough, since only the logarithm is used.
_SITES_BY_INDEGREE = {
    1_000_000: """
        adobe.com amazon.com apple.com facebook.com google.com instagram.com linkedin.com
        microsoft.com pinterest.com tiktok.com twitter.com whatsapp.com wikipedia.org
        wordpress.org x.com youtu.be youtube.com
    """,
    100_000: """
        addthis.com addtoany.com amzn.to aol.com apache.org archive.org automattic.com baidu.com
        bing.com bit.ly blogger.com bsky.app cloudflare.com cookiebot.com creativecommons.org
        del.icio.us digg.com discord.com discord.gg disqus.com drupal.org ebay.com fb.com fb.me
        feedburner.com flickr.com flipboard.com getpocket.com ghost.org github.com gnu.org
        gmpg.org sitemeter.com telegram.org
        godaddy.com goo.gl gravatar.com imdb.com joomla.org line.me livejournal.com macromedia.com
        mailchimp.com mapquest.com mediawiki.org medium.com movabletype.org mozilla.com
        mozilla.org msn.com myspace.com netscape.com ok.ru onetrust.com opensource.org
        openstreetmap.org paypal.com php.net qq.com reddit.com sharethis.com shopify.com
        snapchat.com soundcloud.com spotify.com squarespace.com statcounter.com stumbleupon.com
        substack.com t.co t.me technorati.com telegram.me threads.com threads.net tinyurl.com
        tumblr.com twitch.tv typepad.com vimeo.com vk.com w3.org wa.me weebly.com weibo.com
        wikimedia.org wikimediafoundation.org wix.com wordpress.com wp.me xing.com yahoo.com
        yandex.ru
    """,
}

# These have a site in each of many countries.
_INTERNATIONAL = "amazon ebay google pinterest yahoo"
_COUNTRIES = "at be ca ch co.in co.jp co.uk com.au com.br com.mx de es fr in it nl pl ru se"

#: Registrable domain -> a rough number of sites that link to it.
HUBS = {
    **{f"{name}.{end}": 100_000 for name in _INTERNATIONAL.split() for end in _COUNTRIES.split()},
    **{hub: indegree for indegree, hubs in _SITES_BY_INDEGREE.items() for hub in hubs.split()},
}
