import asyncio
import random
from collections import Counter

from scrapy.settings import Settings

from crawler.crawling.admission import Admission

SETTINGS = Settings({"CONCURRENT_REQUESTS": 100, "CONCURRENT_REQUESTS_PER_DOMAIN": 2})


async def admitted(admission, sites):
    """The sites of the fetches that get a place while none leaves, the first being most urgent."""
    inside = []

    async def fetch(site, priority):
        async with admission.place(site, priority):
            inside.append(site)
            await asyncio.Event().wait()

    tasks = [asyncio.create_task(fetch(site, -n)) for n, site in enumerate(sites)]
    await asyncio.sleep(0)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    return Counter(inside)


def test_a_long_queue_at_one_site_holds_up_no_other():
    sites = ["busy"] * 2000 + [f"s{n}" for n in range(2000)]
    inside = asyncio.run(admitted(Admission(SETTINGS), sites))
    assert inside == {"busy": 3} | {f"s{n}": 1 for n in range(499)}


def test_no_place_is_lost_however_fetches_end():
    lots, admission = random.Random(0), Admission(SETTINGS)
    inside, most_sites = Counter(), 0

    async def fetch(site):
        nonlocal most_sites
        async with admission.place(site, lots.randrange(10)):
            inside[site] += 1
            most_sites = max(most_sites, len(inside))
            try:
                assert inside[site] <= 3
                for _ in range(lots.randint(1, 4)):
                    await asyncio.sleep(0)
            finally:
                inside[site] -= 1
                if not inside[site]:
                    del inside[site]

    async def churn():
        tasks = [asyncio.create_task(fetch(f"s{lots.randrange(900)}")) for _ in range(2000)]
        for _ in range(8):
            await asyncio.sleep(0)
            for task in lots.sample(tasks, 80):
                task.cancel()
        await asyncio.wait(tasks, timeout=60)
        assert all(task.cancelled() or task.result() is None for task in tasks)
        return await admitted(admission, [f"s{n}" for n in range(900)] * 4)

    assert asyncio.run(churn()) == {f"s{n}": 3 for n in range(500)}
    assert most_sites == 500
