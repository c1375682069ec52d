# Builds the JavaScript module into dist/lib, and the playground round it, so that dist is the site.
# The Makefile above installs the tools and runs this one.
CLANG ?= clang
WASI_SYSROOT ?= /usr
PORT ?= 8080
WEND ?= ../build/wend
BASELINE ?= $(WEND)-baseline

TARGET = --target=wasm32-wasi --sysroot=$(WASI_SYSROOT)
# Of wend-io, only what reads the names in a .wend file.
IO_FILES = $(patsubst %,src/io/%.c,base/common base/words doors kinds legend level names saved/metadata stagger vocabulary)
C_FILES = $(shell cd .. && find web/glue src -name '*.c' ! -path 'src/io/*' | sort) $(IO_FILES)
OBJECTS = $(C_FILES:%.c=objects/%.o)
EXPORTS = malloc free $(shell grep ^wend_ exports.txt; grep -o 'wend_js_[a-z_]*' lib/core.ts)
MODULE = dist/lib/wend.wasm dist/lib/index.js dist/lib/embedded.js
STATIC = dist/index.html dist/style.css dist/icon.svg
BIN = node_modules/.bin

.PHONY: site package serve lint test bench clean

site: $(MODULE) $(STATIC)

package: $(MODULE)
	cp ../LICENSE LICENSE

serve: site
	node serve.js dist $(PORT)

lint: dist/lib/index.js
	$(BIN)/tsc -p tests
	$(BIN)/eslint --max-warnings 0 .

test: site
	WEND=$(abspath $(WEND)) node --test tests/*.test.js tests/playground/*.test.js

bench: $(MODULE)
	node bench.js $(abspath $(BASELINE))

clean:
	rm -rf dist objects node_modules LICENSE

objects/%.o: ../%.c
	@mkdir -p $(@D)
	$(CLANG) $(TARGET) -std=c11 -O2 -DNDEBUG -ffp-contract=off -fno-math-errno -mbulk-memory \
		-mnontrapping-fptoint -msign-ext -I../include -I../src -MMD -MP -c $< -o $@

# The plain printf complains on stderr of a long double, which would make the module import files.
dist/lib/wend.wasm: $(OBJECTS) exports.txt lib/core.ts
	@mkdir -p $(@D)
	$(CLANG) $(TARGET) -nostartfiles -Wl,--no-entry,--strip-all,--stack-first,-z,stack-size=262144 \
		-Wl,--compress-relocations,--export-table,--growable-table \
		$(EXPORTS:%=-Wl,--export=%) $(OBJECTS) -lc-printscan-long-double -o $@

dist/lib/embedded.js: dist/lib/wend.wasm
	node -p "'export default \"' + fs.readFileSync('$<', 'base64') + '\";'" >$@

dist/lib/index.js: $(shell find lib playground -name '*.ts') tsconfig.json node_modules/.package-lock.json
	rm -rf dist/playground
	$(BIN)/tsc

$(STATIC): dist/%: playground/%
	@mkdir -p $(@D)
	cp $< $@

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --loglevel=error

-include $(OBJECTS:.o=.d)
