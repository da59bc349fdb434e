PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := .venv/node/node_modules/.bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

# The tests start many processes, and each would compile the whole package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve test test-fast lint lint-page openapi examples docs screenshot font vendor check-install check-wheels check-generators fuzz faults bench sparring

serve: .venv/.run
	@$(BIN)/starledger serve $(ARGS)

test: .venv/.dev .venv/.node
	$(BIN)/pytest -n auto --dist loadgroup $(ARGS)

test-fast: .venv/.dev
	$(BIN)/pytest -n auto --dist loadgroup -m "not database_server and not slow" \
		tests/domain tests/games tests/projections tests/conformance tests/sdk tests/bots tests/api $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

lint-page: .venv/.node
	$(NODE_BIN)/openapi-typescript openapi/openapi.json --default-non-nullable=false -o .venv/node/contract.d.ts
	$(NODE_BIN)/tsc -p api/web
	$(NODE_BIN)/prettier --print-width 110 --log-level warn --check 'api/web/**/*.{js,ts}' '!api/web/vendor/**' 'bench/*.cjs' examples/typescript/follow.ts

check-install: .venv/.dev
	$(BIN)/pytest -n 2 --dist loadgroup tests/installed/check_*.py $(ARGS)

check-wheels: .venv/.dev
	$(BIN)/python -m tests.wheels

check-generators: .venv/.dev .venv/.node
	$(BIN)/pytest tests/contract/generators/check_*.py $(ARGS)

fuzz: .venv/.dev
	FUZZ_SECONDS=60 FUZZ_EXAMPLES=100 $(BIN)/pytest -n auto tests/fuzz tests/contract/test_schemathesis.py $(ARGS)

bench: .venv/.dev
	@$(BIN)/python -m bench $(ARGS)

sparring: .venv/.dev
	@$(BIN)/python -m tests.support.sparring $(ARGS)

faults: .venv/.dev
	@$(BIN)/python -m tests.faults $(ARGS)

screenshot: .venv/.dev
	$(BIN)/python -m tests.web.screenshots docs/table.png

# Copies the font of map.png, unchanged, with its licence.
font:
	folder=$$(mktemp -d) && npm pack --silent --pack-destination $$folder dejavu-fonts-ttf@2.37.3 \
		&& tar -xzf $$folder/*.tgz -C $$folder \
		&& cp $$folder/package/LICENSE $$folder/package/ttf/DejaVuSansCondensed.ttf \
			$$folder/package/ttf/DejaVuSansCondensed-Bold.ttf infra/png/dejavu-2.37/ \
		&& rm -r $$folder

# Copies the page's libraries, unchanged, with their licences.
vendor: .venv/.dev .venv/.node
	$(BIN)/python -m tests.web.vendor

openapi: .venv/.run
	$(BIN)/starledger openapi > openapi/openapi.json
	$(BIN)/starledger asyncapi > openapi/asyncapi.json
	$(BIN)/python -m tests.contract.problem_table > docs/problems.md

docs: .venv/.dev
	$(BIN)/python -m tests.conformance.game_pages
	$(BIN)/python -m tests.sdk.reference
	$(BIN)/python -m tests.sdk.tutorial

examples: .venv/.dev
	$(BIN)/python -m tests.contract.record_examples
	$(MAKE) openapi

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Starledger needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Starledger into .venv ..."
	@$(INSTALL) -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing Starledger and its test tools into .venv ..."
	@$(INSTALL) -e '.[dev]'
	@touch $@ .venv/.run

.venv/.node: tests/package.json | $(BIN)/python
	@mkdir -p .venv/node && cp $< .venv/node/
	@npm install --silent --no-package-lock --no-audit --no-fund --prefix .venv/node
	@touch $@
