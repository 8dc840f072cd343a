"""Trains the weights that choose a page's main content. `make train` runs this.

Each stage learns from what the stages before it make of sites that they were not trained on, as
they will meet them in use. So there is a model for each part of the sites, and a last one for all.
"""

import argparse
import json
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import articles
import numpy as np
from articles import Page
from training import labels, weights
from training.weights import Lexicon, Records

MODEL = Path(__file__).parent.parent / "src-tauri/crates/mhtml/src/reading/main/model.bin"
TREES = [240, 120]
# The part that a model has not seen. The last model has seen all but those that are held out.
LEFT_OUT = [*range(1, articles.PARTS), 0]


class Training:
    def __init__(self, lessons: Path, pages: list[Page], cache: Path) -> None:
        self.lessons, self.pages, self.cache = lessons, pages, cache
        self.hash_of_features = int(subprocess.run([lessons, "hash"], check=True, stdout=subprocess.PIPE).stdout)
        self.models: dict[int, list[Records]] = {part: [] for part in LEFT_OUT}

    def ask(self, wanted: str, without: dict[str, int]) -> Iterator[tuple[Page, BytesIO]]:
        """Each page with the output for it. `without` names the lexicon that some pages must do without."""

        def run(key: tuple[int, int | None]) -> tuple[list[Page], BytesIO]:
            part, missing = key
            pages = [page for page in self.pages if (page.part, without.get(page.id)) == key]
            sections = [[] if at == missing else one for at, one in enumerate(self.models[part])]
            file = self.cache / f"part-{part}-{missing}.bin"
            file.write_bytes(weights.file_of(self.hash_of_features, sections))
            command = [self.lessons, wanted, file, *(page.archive for page in pages)]
            return pages, BytesIO(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)

        with ThreadPoolExecutor(2) as pool:
            outputs = pool.map(run, {(page.part, without.get(page.id)) for page in self.pages})
            streams = {page.id: stream for pages, stream in outputs for page in pages}
        return ((page, streams[page.id]) for page in self.pages)

    def fit_lexicons(self) -> None:
        blocks = [(page, json.loads(stream.readline())) for page, stream in self.ask("words", {})]
        marked = [labels.label([text for text, _, _ in own], page.content) for page, own in blocks]
        self.shares = np.concatenate([shares for shares, _ in marked])
        self.parts = np.concatenate([np.full(len(own), page.part) for page, own in blocks])
        # Each page counts about the same, and within it each word. Short blocks count for a little more.
        importance = [(sizes + 2) / (shares @ sizes + 0.1 * sizes.sum() + 100) for shares, sizes in marked]
        self.importance = np.minimum(np.concatenate(importance), 0.08)
        self.importance /= self.importance.mean()
        lexicons = [
            Lexicon([(page.site, [names for _, _, names in own]) for page, own in blocks], 8, 0.01),
            Lexicon([(page.site, [[words] for _, words, _ in own]) for page, own in blocks], 60, 0.03),
        ]
        for part, model in self.models.items():
            model += [one.fit(self.parts != part, self.shares, np.sqrt(self.importance)) for one in lexicons]

    def fit_forest(self, stage: int) -> None:
        # The marked pages are in English and have telling classes, and many that users save are or have not.
        without = {page.id: [0, 1, 1][at % 10] for at, page in enumerate(self.pages) if at % 10 < 3}
        tables = []
        for _, stream in self.ask("features", without):
            count, (width, first_width) = json.loads(stream.readline())
            if count:
                table = np.frombuffer(stream.read(4 * count * width), "<f4").reshape(count, width)
                tables.append(table[:, : width if stage else first_width])
        features = np.concatenate(tables)
        for part, model in self.models.items():
            used = self.parts != part
            model.append(weights.forest(features[used], self.shares[used], self.importance[used], TREES[stage]))

    def texts(self) -> dict[str, str]:
        return {page.id: json.loads(stream.readline())[1] for page, stream in self.ask("text", {})}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ["--lessons", "--shared", "--cache"]:
        parser.add_argument(name, type=lambda text: Path(text).resolve(), required=True)
    options = parser.parse_args()
    pages = [page for page in articles.load(options.shared, options.cache / "saved") if page.is_trained_on]
    training = Training(options.lessons, pages, options.cache)
    training.fit_lexicons()
    for stage in range(len(TREES)):
        training.fit_forest(stage)
    MODEL.write_bytes(weights.file_of(training.hash_of_features, training.models[0]))
    print(f"{MODEL.name} has {MODEL.stat().st_size} bytes, from {len(pages)} pages")
    articles.report("by cross-validation", articles.scores(pages, training.texts()))


if __name__ == "__main__":
    main()
