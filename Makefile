# The everyday commands. CMake does the building.
BUILD ?= build
CMAKE_FLAGS ?=
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)
# How many states the static analyser follows in each function. Its own 225000 takes ten times as long.
LINT_DEPTH ?= 8000
SOURCES = $(shell find include src cli examples tests fuzz bench web/glue bindings/shared -name '*.[ch]' -o -name '*.cpp')
# Where scripts/need puts the toolchains that Debian lacks.
export WEND_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/wend
WITH_PYTHON = PATH="$(WEND_TOOLS)/python/bin:$$PATH"
WITH_DOTNET = PATH="$(WEND_TOOLS)/dotnet/lib/dotnet:$$PATH"
WITH_LUA = PATH="$(WEND_TOOLS)/lua/bin:$$PATH"

# $(call build,TESTS,BENCH,FLAGS): whether to build the tests and the benchmark, and more flags.
define build
	@cmake -S . -B $(BUILD) --log-level=WARNING -DBUILD_TESTING=$(1) -DWEND_BUILD_BENCH=$(2) $(3) \
		$(CMAKE_FLAGS) >/dev/null
	@$(MAKE) --no-print-directory --silent -C $(BUILD) -j$(JOBS)
endef

# $(call sanitized,FLAGS): CMake's flags for a build under the sanitizers that can be fuzzed.
SANITIZE = -O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all \
	-DWEND_QUICK_BUILD
sanitized = -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS='$(SANITIZE) $(1)' \
	-DWEND_BUILD_FUZZ=ON
# Tracing guides a long run, but slows the tests.
UNTRACED = -fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth
FUZZ_SECONDS ?= 600

# $(call fuzz,FOLDER,FLAGS,LENGTH): builds the fuzzers and runs those in FUZZ_TARGETS, or all.
define fuzz
	@scripts/need build test sanitize
	@cmake -S . -B $(1) --log-level=WARNING $(call sanitized,$(2)) $(CMAKE_FLAGS) >/dev/null
	@$(MAKE) --no-print-directory --silent -C $(1) -j$(JOBS) fuzzers
	@JOBS=$(JOBS) fuzz/run $(1) $(3) $(FUZZ_TARGETS)
endef

.PHONY: coverage check-vast test-sanitize fuzz check-fuzz
.PHONY: all demo docs check-docs pictures game test bench playground test-web lint format clean
.PHONY: api check-api test-python test-dotnet test-lua bench-bindings dotnet-packages
.PHONY: install two-files packages abi check-abi check-install check-same check-windows

all:
	@scripts/need build
	$(call build,OFF,OFF)

demo: all
	$(BUILD)/wend path levels/keep.txt

# The manual as a site, with the reference and the playground. It fails on a broken link.
docs: $(BUILD)/wend
	@scripts/need web docs
	@$(MAKE) --no-print-directory --silent -C web -j$(JOBS) site
	@python3 -m docs.site $(BUILD)
	@echo "To read it: node web/serve.js $(BUILD)/site 8080"

check-docs: docs
	python3 -m tests.docs.check $(BUILD)

# Makes the pictures in the documentation again.
pictures: all $(BUILD)/python
	$(WITH_PYTHON) PYTHONPATH=$(BUILD)/python python bindings/python/examples/army.py docs/pictures/army.gif
	$(BUILD)/wend path levels/vale.txt --hex odd-r --explain --picture docs/pictures/path.png
	$(BUILD)/wend path levels/plaza.mesh --radius 0.5 --from 1,1 --to 11,7 --picture docs/pictures/navmesh.png
	$(BUILD)/wend flow levels/keep.txt --picture docs/pictures/flow.png
	$(BUILD)/wend path levels/loft.obj --navmesh --from 1,0,1 --to 9,2.5,5 --picture docs/pictures/storeys.png

# With WEND_DATA naming a folder of benchmark maps, this checks their published lengths too.
test:
	@scripts/need build test
	$(call build,ON,OFF)
	@cd $(BUILD) && WEND_DATA=$(abspath $(WEND_DATA)) ctest -j$(JOBS) --timeout 300 --output-on-failure

test-sanitize:
	@scripts/need sanitize
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)-sanitize \
		CMAKE_FLAGS="$(call sanitized,$(UNTRACED)) $(CMAKE_FLAGS)"

# The share of the core's lines that its own tests run. Threads would spoil the counts.
coverage:
	@scripts/need build test
	@cmake -S . -B $(BUILD)-coverage --log-level=WARNING -DCMAKE_C_COMPILER=gcc -DCMAKE_BUILD_TYPE=None \
		-DCMAKE_C_FLAGS=--coverage -DWEND_BUILD_IO=OFF -DWEND_BUILD_SHARED=OFF $(CMAKE_FLAGS) >/dev/null
	@$(MAKE) --no-print-directory --silent -C $(BUILD)-coverage -j$(JOBS)
	@find $(BUILD)-coverage -name '*.gcda' -delete
	@cd $(BUILD)-coverage && WEND_SEEDS=$${WEND_SEEDS:-0.3} ctest -j$(JOBS) -R '^test_' -E threads --output-on-failure
	@scripts/coverage $(BUILD)-coverage

# The largest grids, and files past the largest limits. They take 3 GB.
check-vast:
	@scripts/need build test
	$(call build,ON,OFF)
	$(BUILD)/test_vast
	WEND_HUGE=1 $(BUILD)/test_limits

fuzz:
	$(call fuzz,$(BUILD)-fuzz,,$(FUZZ_SECONDS))

check-fuzz:
	$(call fuzz,$(BUILD)-sanitize,$(UNTRACED),check)

bench:
	@scripts/need build bench
	$(call build,OFF,ON)
	$(BUILD)/wend-bench $(BENCH_FLAGS) $(or $(WEND_DATA),$(wildcard ../shared/data))

game:
	@scripts/need build game
	$(call build,OFF,OFF,-DWEND_BUILD_GAME=ON)
	$(BUILD)/wend-game

# PORT chooses where it is served.
playground:
	@scripts/need web
	@echo "Building the playground."
	@$(MAKE) --no-print-directory --silent -C web -j$(JOBS) serve

# Lints and tests the JavaScript module and the playground, against the wend command.
test-web: $(BUILD)/wend
	@scripts/need web browser
	@$(MAKE) --no-print-directory --silent -C web -j$(JOBS) lint test WEND=$(abspath $(BUILD))/wend

# Writes bindings/api.json from the headers, and each language's raw layer from that.
api:
	@scripts/need abi
	python3 -m bindings.generate

check-api:
	@scripts/need abi
	python3 -m bindings.generate --check

# Each of these builds a package, installs it outside the checkout, tests it there, and lints it.
test-python:
	@scripts/need build python
	$(WITH_PYTHON) bindings/python/check

test-dotnet: $(BUILD)/wend
	@scripts/need dotnet
	$(WITH_DOTNET) bindings/dotnet/check $(BUILD)

test-lua:
	@scripts/need build lua
	$(WITH_LUA) bindings/lua/check

# The NuGet package and the Unity package.
dotnet-packages:
	@scripts/need build dotnet
	$(WITH_DOTNET) bindings/dotnet/pack $(BUILD)

$(BUILD)/python: all
	@scripts/need python
	$(WITH_PYTHON) pip install --quiet --no-index --no-deps --no-build-isolation --upgrade --target $@ .

bench-bindings: $(BUILD)/python
	@scripts/need python-peers dotnet lua web
	$(WITH_PYTHON) PYTHONPATH=$(BUILD)/python bindings/python/bench $(BUILD)/wend-baseline
	$(WITH_DOTNET) bindings/dotnet/bench $(BUILD)
	bindings/lua/bench $(BUILD)
	@$(MAKE) --no-print-directory --silent -C web -j$(JOBS) bench WEND=$(abspath $(BUILD))/wend

$(BUILD)/wend:
	@$(MAKE) --no-print-directory all

lint:
	@scripts/need build test bench game lint python
	@cmake -S . -B $(BUILD) --log-level=WARNING -DBUILD_TESTING=ON -DWEND_BUILD_BENCH=ON \
		-DWEND_BUILD_GAME=ON -DWEND_BUILD_FUZZ=ON $(CMAKE_FLAGS)
	@clang-format --dry-run --Werror $(SOURCES)
	@printf '%s\n' $(filter-out %.h,$(SOURCES)) | xargs -P$(JOBS) -n1 clang-tidy -p $(BUILD) --quiet \
		$(foreach word,-analyzer-config max-nodes=$(LINT_DEPTH),--extra-arg=-Xclang --extra-arg=$(word))
	@shellcheck -x scripts/* .ci/run fuzz/run $$(grep -rlIx '#!/bin/sh' tests bindings)
	@$(WITH_PYTHON) ruff check --quiet --no-cache tests docs/site
	@$(WITH_PYTHON) mypy --cache-dir $(BUILD)/mypy docs/site
	@scripts/check-includes
	@scripts/check-map-kinds

install: all
	cmake --install $(BUILD) $(if $(PREFIX),--prefix $(PREFIX))

# wend.h and wend.c, which hold the whole core.
two-files:
	cmake -DOUT=$(BUILD)/two-files -P cmake/amalgamate.cmake

# A Debian package, and an archive of the sources.
packages: all
	@scripts/need package
	cd $(BUILD) && cpack -G DEB && cpack -G TGZ --config CPackSourceConfig.cmake

# Adds what is new in the headers and the command to tests/abi/record.txt.
abi: all
	@scripts/need abi
	python3 -m tests.abi.check $(BUILD) --record

check-abi: all
	@scripts/need abi
	python3 -m tests.abi.check $(BUILD)

check-install: packages two-files
	@scripts/need install
	tests/install/check $(BUILD)

check-same: two-files
	@scripts/need web arm
	tests/same/check $(BUILD)

check-windows: two-files
	@scripts/need windows
	tests/same/check $(BUILD) windows

format:
	@scripts/need lint
	@clang-format -i $(SOURCES)

clean:
	rm -rf $(BUILD)
	@$(MAKE) --no-print-directory -C web clean
