"""Fits the lexicons and the forests, and writes them as `reading/main/model.rs` reads them."""

import struct
from collections import Counter, defaultdict
from typing import Any

import lightgbm
import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

Records = list[bytes]
# The words of a block, or those of each element around it.
Bags = list[list[int]]

FOREST = {
    "objective": "cross_entropy",
    "learning_rate": 0.08,
    "num_leaves": 24,
    "min_data_in_leaf": 200,
    "min_sum_hessian_in_leaf": 60,
    "lambda_l2": 30,
    "feature_fraction": 0.3,
    "extra_trees": True,
    "max_bin": 63,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "seed": 1,
    "verbose": -1,
}


class Lexicon:
    """A weight for each word that enough sites use, so that none is learnt for its site alone."""

    def __init__(self, sites: list[tuple[str, list[Bags]]], fewest_sites: int, strength: float) -> None:
        used = defaultdict(set)
        for site, blocks in sites:
            used[site].update(word for bags in blocks for bag in bags for word in bag)
        counts = Counter(word for words in used.values() for word in words)
        self.words = sorted(word for word, count in counts.items() if count >= fewest_sites)
        self.strength = strength
        columns = {word: column for column, word in enumerate(self.words)}
        values, places, ends = [], [], [0]
        for bags in (bags for _, blocks in sites for bags in blocks):
            for bag in filter(None, bags):
                known = [columns[word] for word in bag if word in columns]
                places += known
                values += [len(bag) ** -0.5] * len(known)
            ends.append(len(places))
        self.rows = sparse.csr_matrix((values, places, ends), shape=(len(ends) - 1, len(self.words)))
        self.rows.sum_duplicates()

    def fit(self, is_used: np.ndarray, shares: np.ndarray, importance: np.ndarray) -> Records:
        model = LogisticRegression(C=self.strength, max_iter=60, tol=1e-3)
        model.fit(self.rows[is_used], shares[is_used] > 0.5, sample_weight=importance[is_used])
        entries = zip(self.words, model.coef_[0], strict=True)
        return [struct.pack("<If", *entry) for entry in entries if abs(entry[1]) > 0.02]


def forest(features: np.ndarray, shares: np.ndarray, importance: np.ndarray, trees: int) -> Records:
    def nodes(tree: dict[str, Any], is_root: bool) -> Records:
        if "leaf_value" in tree:
            return [struct.pack("<fBBH", tree["leaf_value"], 0, is_root, 0)]
        below, above = nodes(tree["left_child"], False), nodes(tree["right_child"], False)
        return [struct.pack("<fBBH", tree["threshold"], tree["split_feature"], is_root, len(below) + 1), *below, *above]

    model = lightgbm.train(FOREST, lightgbm.Dataset(features, shares, weight=importance), trees)
    return [node for tree in model.dump_model()["tree_info"] for node in nodes(tree["tree_structure"], True)]


def file_of(hash_of_features: int, sections: list[Records]) -> bytes:
    counted = (struct.pack("<I", len(records)) + b"".join(records) for records in sections)
    return struct.pack("<I", hash_of_features) + b"".join(counted)
