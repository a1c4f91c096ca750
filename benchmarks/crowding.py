"""How one worker fares under seven of the costliest searches at once."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import cycle

from benchmarks.servers import Checkout
from benchmarks.timing import seconds_for

AT_ONCE = 7
CHEAP_PAGES = ("/healthz", "/", "/archive/", "/rules/")
# Sixteen letters, which take much of the budget or pass it on the dwyl list.
COSTLY_SEARCHES = {
    "fewest words": "sides=acdegilm-nprstwxz-adglnrtx-ceimpswz",
    "past the budget": "sides=aitrpuso-mlechgnd-atpsmehn-iruolcgd&more=1",
    "one word more": "sides=cr-ol-hp-mg-de-ui-at-zv&more=1",
    "one more, with a word": "sides=ie-uc-gp-nh-mt-ra-ld-os&more=1&word=canli",
}


def crowd_one_worker(checkout: Checkout, word_list: str) -> Iterator[tuple[str, float]]:
    """Yield the slowest cheap page during each kind of costly search, then the worker's peak."""
    with checkout.serving(WEB_CONCURRENCY="1") as server:
        checkout.get(f"/api/solve?list={word_list}&sides=abc-def-ghi-jkl")  # opens the index
        for name, query in COSTLY_SEARCHES.items():
            # Each leaves out another word that no list has, so that no two share a search.
            addresses = [
                f"/api/solve?list={word_list}&{query}&order=familiar&exclude=zzz{'z' * number}"
                for number in range(AT_ONCE)
            ]
            yield f"a cheap page at worst, {name}, ms", 1000 * _slowest_page(checkout, addresses)
        yield "that worker's peak memory, MB", server.largest_worker_megabytes()


def _slowest_page(checkout: Checkout, searches: list[str]) -> float:
    def search(address: str) -> None:
        with suppress(RuntimeError):  # a search past the budget has cost as much as any
            checkout.get(address)

    times, pages = [0.0], cycle(CHEAP_PAGES)
    with ThreadPoolExecutor(AT_ONCE) as pool:
        running = [pool.submit(search, address) for address in searches]
        while not all(each.done() for each in running):
            times.append(seconds_for(partial(checkout.get, next(pages))))
            time.sleep(0.05)
    return max(times)
