"""Which marked elements are frame, and which only wrap the content under a misleading name."""

from itertools import accumulate, compress

from crawler.extraction.article import ARTICLE
from crawler.extraction.layout import LANDMARKS, Layout, Region
from crawler.extraction.marks import Marking

#: For each mark: how many times the unmarked page's prose an element must hold to be content,
#: and how many characters of prose at the least.
_TO_BE_CONTENT = {
    Marking.NAMED: (1, 0),
    Marking.COMMENTS: (12, 0),
    Marking.MARGIN: (4, ARTICLE),
    Marking.CERTAIN: (12, 2 * ARTICLE),
}
_MOST_ANCESTORS = 50


def frame_regions(layout: Layout, prose: list[int]) -> list[Region]:
    """The marked regions, less those that hold a landmark of the content or the page's prose."""
    landmarks = LANDMARKS.intersection(region.tag for region in layout.regions)
    ends = [0, *accumulate(map(len, layout.blocks.texts))]
    marked = [
        region
        for region in layout.regions
        if region.mark
        and region.mark is not Marking.BODY
        and not _is_content_by_shape(
            region, (ends[region.end_block] - ends[region.first_block]) / (ends[-1] or 1), landmarks
        )
    ]
    *owned, unmarked = _prose_of_each(marked, prose)
    wrappers: set[Region] = set()
    for region, length in compress(zip(marked, owned, strict=True), owned):
        around = _with_ancestors(region)
        if needed := _TO_BE_CONTENT.get(max(outer.mark for outer in around)):
            times, least = needed
            if length > max(times * unmarked, least):
                wrappers.update(around)
    return [region for region in marked if region not in wrappers]


def _prose_of_each(regions: list[Region], prose: list[int]) -> list[int]:
    """A block's prose counts for the innermost region around it. The last place is for none."""
    owners = [-1] * len(prose)
    for number, region in enumerate(regions):
        first, end = region.first_block, region.end_block
        owners[first:end] = [number] * (end - first)
    owned = [0] * (len(regions) + 1)
    for owner, length in compress(zip(owners, prose, strict=True), prose):
        owned[owner] += length
    return owned


def _with_ancestors(region: Region) -> list[Region]:
    chain = [region]
    while (parent := chain[-1].parent) and len(chain) < _MOST_ANCESTORS:
        chain.append(parent)
    return chain


def _is_content_by_shape(region: Region, share: float, page_landmarks: frozenset[str]) -> bool:
    """Whether a region with this share of the text is the content, by the elements in it."""
    landmarks = LANDMARKS & {region.tag, *region.holds}
    if "main" in landmarks:
        return True
    if region.mark is Marking.HIDDEN:
        # Scripts reveal pages that are sent hidden.
        return share > 0.9 or (share > 0.5 and bool(landmarks))
    if region.mark is Marking.CERTAIN:
        return (
            share > 0.5
            and bool(landmarks or region.holds & {"nav", "header", "footer"})
            and ("main" not in page_landmarks)
        )
    if "h1" in landmarks:
        # On a person's own site, the header or the sidebar is where they say who they are.
        return True
    is_beside_content = page_landmarks & {"main", "article"} and not region.in_article
    return share > 0.5 and region.mark is Marking.NAMED and not is_beside_content
