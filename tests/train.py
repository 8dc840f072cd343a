"""Trains the weights that choose a page's main content. `make train` runs this.

Each stage learns from what the stages before it make of sites that they were not trained on, as
they will meet them in use. So there is a model for each part of the sites, and a last one for all.
"""

import argparse
import json
import subprocess
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import articles
import numpy as np
from articles import Page
from training import labels, weights
from training.disguise import disguised
from training.weights import Lexicon, Records

MODEL = Path(__file__).parent.parent / "src-tauri/crates/mhtml/src/reading/main/model.bin"
TREES = [240, 160]
# One page in so many is also learnt in disguise, and one in so many is judged without knowing its words.
DISGUISED, WORDLESS = 6, 5
# The small sets count for more, since they have all the other languages.
WEIGHT_OF_SET = {"wcxb-dev": 1.0, "trafilatura": 1.0, "fundus": 1.5, "magic-html": 2.0}
# The place of the lexicon of words among the sections of a model.
WORDS = 1


class Training:
    """Fits one model for each part of the pages, which does not see that part."""

    def __init__(self, lessons: Path, pages: list[Page], part_of: Callable[[Page], int], cache: Path) -> None:
        self.lessons, self.part_of, self.cache = lessons, part_of, cache
        self.pages = pages + [disguised(page, cache / "disguised") for page in pages[::DISGUISED]]
        self.hash_of_features = int(subprocess.run([lessons, "hash"], check=True, stdout=subprocess.PIPE).stdout)
        self.models: dict[int, list[Records]] = {}

    def ask(self, wanted: str, pages: list[Page], wordless: set[str]) -> Iterator[tuple[Page, BytesIO]]:
        """Each page with what the model that has not seen it makes of it."""

        def key_of(page: Page) -> tuple[int, bool]:
            return self.part_of(page), page.id in wordless

        def run(key: tuple[int, bool]) -> tuple[list[Page], BytesIO]:
            part, is_wordless = key
            own = [page for page in pages if key_of(page) == key]
            sections = [[] if is_wordless and at == WORDS else one for at, one in enumerate(self.models[part])]
            file = self.cache / f"part-{part}-{is_wordless}.bin"
            file.write_bytes(weights.file_of(self.hash_of_features, sections))
            command = [self.lessons, wanted, file, *(page.archive for page in own)]
            return own, BytesIO(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)

        with ThreadPoolExecutor(2) as pool:
            outputs = pool.map(run, sorted(set(map(key_of, pages)), key=lambda key: key[1]))
            streams = {page.id: stream for own, stream in outputs for page in own}
        return ((page, streams[page.id]) for page in pages)

    def fit(self, parts: range) -> None:
        self.models = {part: [] for part in parts}
        self.fit_lexicons()
        for stage in range(len(TREES)):
            self.fit_forest(stage)

    def fit_lexicons(self) -> None:
        blocks = [(page, json.loads(stream.readline())) for page, stream in self.ask("words", self.pages, set())]
        marked = [labels.label(page, [it["text"] for it in own], [it["path"] for it in own]) for page, own in blocks]
        self.shares = np.concatenate([shares for shares, _ in marked])
        self.parts = np.concatenate([np.full(len(own), self.part_of(page)) for page, own in blocks])
        weighted = (WEIGHT_OF_SET[page.set] * own for page, (_, own) in zip(self.pages, marked, strict=True))
        self.importance = np.concatenate(list(weighted))
        self.importance /= self.importance.mean()
        lexicons = [
            Lexicon([(page.site, [it["names"] for it in own]) for page, own in blocks], 8, 0.01),
            Lexicon([(page.site, [[it["words"]] for it in own]) for page, own in blocks], 30, 0.03),
        ]
        for part, model in self.models.items():
            model += [one.fit(self.seen_by(part), self.shares, np.sqrt(self.importance)) for one in lexicons]

    def seen_by(self, part: int) -> np.ndarray:
        return (self.parts != part) & (self.importance > 0)

    def fit_forest(self, stage: int) -> None:
        # Many pages that users save are in a language of which the lexicon has no word.
        wordless = {page.id for page in self.pages[::WORDLESS]}
        tables = []
        for _, stream in self.ask("features", self.pages, wordless):
            count, (width, first_width) = json.loads(stream.readline())
            if count:
                table = np.frombuffer(stream.read(4 * count * width), "<f4").reshape(count, width)
                tables.append(table[:, : width if stage else first_width])
        features = np.concatenate(tables)
        for part, model in self.models.items():
            used = self.seen_by(part)
            model.append(weights.forest(features[used], self.shares[used], self.importance[used], TREES[stage]))

    def report(self, title: str, pages: list[Page]) -> None:
        read = {page.id: json.loads(stream.readline()) for page, stream in self.ask("text", pages, set())}
        articles.report(title, articles.scores(pages, {id: text for id, (_, text) in read.items()}))
        misread = articles.share_misread(pages, {id: kind for id, (kind, _) in read.items()})
        print(f"    {misread:.1%} of the articles are read as a list or a thread")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ["--lessons", "--shared", "--cache"]:
        parser.add_argument(name, type=lambda text: Path(text).resolve(), required=True)
    parser.add_argument("--judge", choices=["sites", "sets"], help="write no weights, and cross-validate by these")
    options = parser.parse_args()
    pages = articles.load(options.shared, options.cache / "saved")
    if options.judge == "sets":
        training = Training(options.lessons, pages, lambda page: articles.SETS.index(page.set), options.cache)
        training.fit(range(len(articles.SETS)))
        training.report("each set left out of training", pages)
        return
    held_out = [page for page in pages if page.is_held_out]
    learnt = pages if options.judge else [page for page in pages if not page.is_held_out]
    training = Training(options.lessons, learnt, lambda page: page.part, options.cache)
    training.fit(range(articles.PARTS))
    if options.judge:
        training.report("by cross-validation by site", pages)
    else:
        MODEL.write_bytes(weights.file_of(training.hash_of_features, training.models[0]))
        print(f"{MODEL.name} has {MODEL.stat().st_size} bytes")
    training.report("held out", held_out)
    in_disguise = [disguised(page, options.cache / "disguised") for page in held_out]
    training.report("the same with generated names and a bare address", in_disguise)


if __name__ == "__main__":
    main()
