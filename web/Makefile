# Builds the JavaScript module into dist/lib, and the playground round it, so that dist is the site.
# The Makefile above installs the tools and runs this one.
CLANG ?= clang
WASI_SYSROOT ?= /usr
PORT ?= 8080
WEND ?= ../build/wend

TARGET = --target=wasm32-wasi --sysroot=$(WASI_SYSROOT)
C_FILES = $(shell cd .. && find web/glue src -name '*.c' ! -path 'src/io/*' ! -path 'src/save/*' | sort)
OBJECTS = $(C_FILES:%.c=objects/%.o)
# The module exports the functions that lib/ names, so a misspelt one fails to link.
EXPORTS = malloc free $(shell grep -oh "'wend_[a-z_]*'" lib/*.ts | tr -d "'" | sort -u)
STATIC = dist/index.html dist/style.css dist/icon.svg
BIN = node_modules/.bin

.PHONY: site package serve lint test clean

site: dist/lib/wend.wasm dist/lib/index.js $(STATIC)

package: dist/lib/wend.wasm dist/lib/index.js
	cp ../LICENSE LICENSE
	cp ../docs/web.md README.md

serve: site
	node serve.js dist $(PORT)

lint: dist/lib/index.js
	$(BIN)/tsc -p tests
	$(BIN)/eslint --max-warnings 0 .

test: site
	WEND=$(abspath $(WEND)) node --test tests/*.test.js

clean:
	rm -rf dist objects node_modules LICENSE README.md

objects/%.o: ../%.c
	@mkdir -p $(@D)
	$(CLANG) $(TARGET) -std=c11 -O2 -DNDEBUG -ffp-contract=off -fno-math-errno -mbulk-memory \
		-mnontrapping-fptoint -msign-ext -I../include -I../src -MMD -MP -c $< -o $@

# The plain printf complains on stderr of a long double, which would make the module import files.
dist/lib/wend.wasm: $(OBJECTS) $(wildcard lib/*.ts)
	@mkdir -p $(@D)
	$(CLANG) $(TARGET) -nostartfiles -Wl,--no-entry,--strip-all,--stack-first,-z,stack-size=262144 \
		$(EXPORTS:%=-Wl,--export=%) $(OBJECTS) -lc-printscan-long-double -o $@

dist/lib/index.js: $(wildcard lib/*.ts playground/*.ts) tsconfig.json node_modules/.package-lock.json
	$(BIN)/tsc

$(STATIC): dist/%: playground/%
	@mkdir -p $(@D)
	cp $< $@

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --loglevel=error

-include $(OBJECTS:.o=.d)
