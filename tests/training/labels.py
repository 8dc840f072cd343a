"""Tells which blocks of a page are in the text that was marked as its main content."""

from collections import defaultdict
from itertools import pairwise

import numpy as np
from articles import Page, words

# A match starts with so many words in a row, and is looked for in at most so many places.
SEED = 3
MOST_PLACES = 8
# No block counts for more than this share of a page.
MOST_IMPORTANCE = 0.08


def matching_runs(ours: list[str], marked: list[str]) -> list[tuple[int, int, int]]:
    """Each run of words that both have, as its length and its start in each. The longest come first."""
    places = defaultdict(list)
    for at in range(len(marked) - SEED + 1):
        places[tuple(marked[at : at + SEED])].append(at)
    runs = []
    for start in range(len(ours) - SEED + 1):
        for other in places.get(tuple(ours[start : start + SEED]), [])[:MOST_PLACES]:
            if start and other and ours[start - 1] == marked[other - 1]:
                continue
            length = SEED
            while ours[start + length : start + length + 1] == marked[other + length : other + length + 1] != []:
                length += 1
            runs.append((length, start, other))
    return sorted(runs, key=lambda run: -run[0])


def label(page: Page, texts: list[str], paths: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """For each block the share of its words that are main content, and how much the block counts in training."""
    sizes = np.array([len(words(text)) for text in texts], dtype=int)
    if "content" in page.row:
        shares, is_known = by_content(texts, page.row["content"]), np.ones(len(texts), bool)
        is_named = np.zeros(len(texts), bool)
    else:
        shares, is_known, is_named = by_phrases(texts, paths, page.row["with"], page.row["without"])
    # Each page counts about the same, and within it each word. Short blocks count for a little more.
    importance = np.minimum((sizes + 2) / (shares @ sizes + 0.1 * sizes.sum() + 100), MOST_IMPORTANCE)
    # A label that finds nothing is of another version of the page.
    return shares, np.where(is_named, MOST_IMPORTANCE, importance) * is_known * shares.any()


def by_phrases(
    texts: list[str], paths: list[int], wanted: list[str], unwanted: list[str]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each block's label, whether that is known, and whether the block has one of the phrases itself.

    Between the wanted phrases, blocks in the same kinds of element are content too. Beyond the nearest
    unwanted phrase on each side, nothing is.
    """
    plain = [" ".join(text.split()) for text in texts]

    def holders(phrase: str) -> list[int]:
        phrase = " ".join(phrase.split())
        return [at for at, text in enumerate(plain) if phrase in text]

    inside = sorted({found[0] for found in map(holders, wanted) if len(found) == 1})
    shares, is_known, is_named = np.zeros(len(texts)), np.zeros(len(texts), bool), np.zeros(len(texts), bool)
    if not inside:
        return shares, is_known, is_named
    outside = [at for phrase in unwanted for at in holders(phrase) if at not in inside]
    first, last, own_paths = inside[0], inside[-1], {paths[at] for at in inside}
    for at in range(first, last + 1):
        shares[at] = is_known[at] = paths[at] in own_paths
    is_known[: max((at for at in outside if at < first), default=0)] = True
    is_known[min((at for at in outside if at > last), default=len(texts)) :] = True
    shares[outside] = 0
    is_known[outside] = is_named[outside] = is_named[inside] = True
    return shares, is_known, is_named


def by_content(texts: list[str], content: str) -> np.ndarray:
    """Each marked word is given to one block only, so a menu that repeats a heading gets nothing."""
    blocks, marked = [words(text) for text in texts], words(content)
    sizes = np.array([len(block) for block in blocks], dtype=int)
    starts = np.concatenate([[0], np.cumsum(sizes)])
    is_found, is_used = np.zeros(starts[-1], bool), np.zeros(len(marked), bool)
    for length, start, other in matching_runs([word for block in blocks for word in block], marked):
        is_new = ~is_found[start : start + length] & ~is_used[other : other + length]
        if is_new.sum() >= SEED:
            is_found[start : start + length] |= is_new
            is_used[other : other + length] |= is_new
    shares = np.array([is_found[start:end].mean() if end > start else 0 for start, end in pairwise(starts)])

    # A line too short to start a match goes to the block with its words that is nearest to marked ones.
    near, alike, at = np.convolve(shares, np.hanning(11))[5:-5] if texts else shares, defaultdict(list), 0
    for number in np.argsort(-near, kind="stable"):
        alike[tuple(blocks[number])].append(number)
    for line in map(words, content.splitlines()):
        if line and not is_used[at : at + len(line)].any():
            shares[[number for number in alike[tuple(line)] if shares[number] < 0.5][:1]] = 1
        at += len(line)
    return shares
