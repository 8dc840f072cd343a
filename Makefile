FILE ?= fixtures/sample.mhtml
# The corpus of real archives and its tools, which only `corpus` and `bench` need.
SHARED ?= ../shared
CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/mhtml-viewer
FUZZ_SECONDS ?= 600

TARGET := $(abspath $(or $(CARGO_TARGET_DIR),target))
TOOLS := tests/node_modules/.bin
NODE_MODULES := tests/node_modules/.package-lock.json
PYTHON := $(CACHE)/venv/bin/python
RUFF_VERSION := 0.17.8
RUFF := $(CACHE)/ruff-$(RUFF_VERSION)/bin/ruff
PACKAGE := src-tauri/crates/mhtml-python
# It has the tools that build and check the Python package, and the package itself.
PACKAGE_ENV := $(CACHE)/package-$(firstword $(shell cksum $(PACKAGE)/tests/requirements.txt))
OFFLINE := unshare -rn --pid --fork --kill-child --mount-proc sh -c 'ip link set lo up && "$$@"' sh

# Every run of the tests has these flags, so that all of them share one build.
CARGO_TEST := cargo test --locked --workspace --features smoke
CLIPPY := cargo clippy --locked --workspace --features smoke,mhtml/training,mhtml-python/extension --all-targets

# The window that prints can load no module. The script for it is kept in the repository, so that the app
# builds without Node.
PAPER_SCRIPT := src-tauri/generated/paper.js
BUNDLE_PAPER := $(TOOLS)/esbuild ui/paper/main.js --bundle --minify --log-level=warning \
  --banner:js='// Generated from ui/paper by `make generate`.'

.PHONY: run check test test-python test-wine lint format generate corpus train bench fuzz bundle cross-check icons

run:
	@.ci/packages build
	cargo run --locked -p mhtml-viewer -- $(if $(FILE),"$(FILE)")

check:
	@.ci/packages build test
	cargo fmt --all --check
	@.ci/stage "clippy" $(CLIPPY) -- -D warnings
	@.ci/stage "building the tests" $(CARGO_TEST) --no-run
	@.ci/stage "tests without a window" $(CARGO_TEST) -q --lib --bins --test library --test index --test cli

test: $(NODE_MODULES)
	@.ci/packages build test
	@.ci/stage "building the tests" $(CARGO_TEST) --no-run
	@.ci/stage "Rust's tests" $(CARGO_TEST)
	@.ci/stage "Python's tests" $(MAKE) test-python

test-python: $(PACKAGE_ENV)/ready
	$(call install-package,$(PACKAGE_ENV),--profile dev)
	$(PACKAGE_ENV)/bin/python -B -m pytest -q -p no:cacheprovider $(PACKAGE)/tests $(if $(ONLY),-k "$(ONLY)")

# Builds a wheel with the flags $(2), and installs it into the environment $(1).
define install-package
rm -rf "$(TARGET)/wheels"
$(PACKAGE_ENV)/bin/maturin build --manifest-path $(PACKAGE)/Cargo.toml --interpreter $(1)/bin/python --out "$(TARGET)/wheels" $(2)
$(1)/bin/python -m pip install -q --force-reinstall --no-index "$(TARGET)"/wheels/*.whl
endef

lint: $(NODE_MODULES) $(RUFF) $(PACKAGE_ENV)/ready
	@.ci/packages build
	cargo fmt --all --check
	rustfmt --check --edition 2024 tests/fuzz/*.rs
	$(CLIPPY) -- -D warnings
	CARGO_TARGET_DIR="$(TARGET)" cargo clippy --locked --manifest-path tests/fuzz/Cargo.toml -- -D warnings
	$(TOOLS)/biome check --error-on-warnings
	$(TOOLS)/tsc -p ui
	$(BUNDLE_PAPER) | cmp -s - $(PAPER_SCRIPT) || { echo '$(PAPER_SCRIPT) is out of date: run `make generate`'; exit 1; }
	$(RUFF) check tests $(PACKAGE)
	$(RUFF) format --check tests $(PACKAGE)
	cd $(PACKAGE) && $(PACKAGE_ENV)/bin/mypy --cache-dir "$(PACKAGE_ENV)/mypy"

format: $(NODE_MODULES) $(RUFF)
	cargo fmt --all
	rustfmt --edition 2024 tests/fuzz/*.rs
	$(TOOLS)/biome check --write
	$(RUFF) format tests $(PACKAGE)

generate: $(NODE_MODULES)
	$(BUNDLE_PAPER) --outfile=$(PAPER_SCRIPT)
	WRITE_TYPES=1 cargo test --workspace --features smoke --lib --bins _the_current_

corpus: $(CACHE)/venv/ready
	@.ci/packages build corpus
	@# The tests' build will do, and is there after `make test`. It also stops at any overflow of a number.
	$(CARGO_TEST) --no-run
	PATH="$(TARGET)/debug:$$PATH" $(PYTHON) -B tests/corpus.py "$(SHARED)"

train: $(CACHE)/training/ready
	cargo build --locked --release -p mhtml --features training --example lessons
	$(CACHE)/training/bin/python -B tests/train.py --lessons "$(TARGET)/release/examples/lessons" --shared "$(SHARED)" --cache "$(CACHE)/training" $(if $(JUDGE),--judge $(JUDGE))

bench: $(CACHE)/bench/peers/ready $(CACHE)/bench/extractors/ready $(CACHE)/bench/python/ready $(PACKAGE_ENV)/ready
	@.ci/packages build test bench
	cargo build --locked --release -p mhtml-cli -p mhtml-quicklook
	cargo build --locked --release -p mhtml-index --example time_queries
	cargo build --locked --release -p mhtml-viewer
	$(call install-package,$(CACHE)/bench/python,--release)
	$(OFFLINE) python3 -B tests/bench --binaries "$(TARGET)/release" --shared "$(SHARED)" --cache "$(CACHE)/bench" $(ONLY)

fuzz:
	command -v cargo-fuzz >/dev/null || cargo install --locked cargo-fuzz
	for target in $(or $(ONLY),mime rewrite style); do \
	  mkdir -p tests/fuzz/corpus/$$target && \
	  RUSTC_BOOTSTRAP=1 cargo fuzz run --fuzz-dir tests/fuzz --sanitizer none -a -O $$target tests/fuzz/corpus/$$target fixtures -- \
	    -dict=tests/fuzz/words.dict -max_len=1024 -timeout=10 -max_total_time=$(FUZZ_SECONDS) || exit; \
	done

bundle: $(NODE_MODULES)
	@.ci/packages build
	CARGO_TARGET_DIR="$(TARGET)" src-tauri/packaging/bundle

# The standard libraries for both systems come from rustup, or else from conda-forge.
CROSS_TARGETS := aarch64-apple-darwin x86_64-pc-windows-msvc
CROSS_RUST := 1.96.0
CROSS_CLIPPY := cargo clippy --locked --workspace --features smoke,mhtml-python/extension --all-targets
ACTIONLINT := $(CACHE)/actionlint/bin
cross-check:
	@.ci/packages build cross
	test -x "$(CACHE)/cross/bin/cargo" || rustup target add $(CROSS_TARGETS) || \
	  micromamba create -y -q -p "$(CACHE)/cross" -c conda-forge rust=$(CROSS_RUST) $(CROSS_TARGETS:%=rust-std-%=$(CROSS_RUST))
	export PATH="$(CACHE)/cross/bin:$$PATH" CARGO_TARGET_DIR="$(TARGET)/cross" PYO3_NO_PYTHON=1 && \
	  DOCS_RS=1 $(CROSS_CLIPPY) --target aarch64-apple-darwin -- -D warnings && \
	  $(CROSS_CLIPPY) --target x86_64-pc-windows-msvc -- -D warnings
	test -x "$(ACTIONLINT)/actionlint" || micromamba create -y -q -p "$(CACHE)/actionlint" -c conda-forge actionlint shellcheck
	export PATH="$(ACTIONLINT):$$PATH" && actionlint && shellcheck src-tauri/packaging/bundle src-tauri/packaging/check-mac-app

# Wine gets a Windows of its own in the cache, with no network.
WINE_TARGET := x86_64-pc-windows-gnu
WINE_TESTS := cargo test --locked --target $(WINE_TARGET) --no-fail-fast -p mhtml-cli -p mhtml-index -p mhtml-tests --bins --test cli --test index
test-wine: export WINEPREFIX := $(CACHE)/wine/windows
test-wine: export WINEDEBUG := -all
test-wine: export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER := wine
test-wine:
	@.ci/packages wine
	test -x "$(CACHE)/wine/rust/bin/cargo" || rustup target add $(WINE_TARGET) || \
	  micromamba create -y -q -p "$(CACHE)/wine/rust" -c conda-forge rust=$(CROSS_RUST) rust-std-$(WINE_TARGET)=$(CROSS_RUST)
	mkdir -p "$(WINEPREFIX)"
	test -f "$(WINEPREFIX)/system.reg" || $(OFFLINE) sh -c 'wineboot --init && wineserver --wait'
	cp /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf "$(WINEPREFIX)/drive_c/windows/Fonts"
	x86_64-w64-mingw32-gcc -shared -O2 tests/wine/bcryptprimitives.c -o "$(WINEPREFIX)/drive_c/windows/system32/bcryptprimitives.dll"
	export PATH="$(CACHE)/wine/rust/bin:$$PATH" CARGO_TARGET_DIR="$(TARGET)/wine" && \
	  $(WINE_TESTS) --no-run && cargo build --locked --target $(WINE_TARGET) -p mhtml-cli -p mhtml-index -p mhtml-tests --bins && \
	  $(OFFLINE) $(WINE_TESTS) --offline -- $(ONLY)

icons: $(NODE_MODULES)
	@.ci/packages icons
	for size in 32 128 256 512; do rsvg-convert -w $$size icons/icon.svg -o icons/$${size}x$$size.png; done
	$(TOOLS)/tauri icon icons/icon.svg -o "$(TARGET)/icons"
	cp "$(TARGET)/icons/icon.icns" "$(TARGET)/icons/icon.ico" icons/

$(NODE_MODULES): tests/package-lock.json
	@.ci/packages node
	cd tests && npm ci --no-audit --no-fund

$(RUFF):
	@.ci/packages python
	python3 -m venv "$(CACHE)/ruff-$(RUFF_VERSION)"
	"$(@D)/python" -m pip install -q ruff==$(RUFF_VERSION)

$(PACKAGE_ENV)/ready:
	@.ci/packages python
	python3 -m venv "$(@D)"
	"$(@D)/bin/python" -m pip install -q -r $(PACKAGE)/tests/requirements.txt
	touch "$@"

$(CACHE)/venv/ready:
	@.ci/packages corpus
	python3 -m venv "$(CACHE)/venv"
	$(PYTHON) -m pip install -q -r "$(SHARED)/tools/requirements.txt"
	touch "$@"

$(CACHE)/training/ready:
	@.ci/packages python
	python3 -m venv "$(@D)"
	"$(@D)/bin/python" -m pip install -q lightgbm==4.7.0 scikit-learn==1.9.1
	touch "$@"

$(CACHE)/bench/extractors/ready:
	@.ci/packages python
	python3 -m venv "$(@D)"
	"$(@D)/bin/python" -m pip install -q trafilatura==2.4.0
	cargo install --locked rs-trafilatura@0.2.2 --root "$(@D)"
	touch "$@"

$(CACHE)/bench/python/ready:
	@.ci/packages python
	python3 -m venv "$(@D)"
	"$(@D)/bin/python" -m pip install -q markitdown==0.1.10 markdownify==1.2.4
	touch "$@"

$(CACHE)/bench/peers/ready: | $(CACHE)/venv/ready
	@.ci/packages node
	$(PYTHON) -m pip install -q --no-deps --target "$(@D)" mhtml-to-html-py==0.1.0
	npm install --silent --prefix "$(@D)" mhtml-to-html@2.1.0 fast-mhtml@2.1.0
	touch "$@"
