PYTHON ?= python3
BIN := .venv/bin
IS_RECENT := -c 'import sys; sys.exit(sys.version_info < (3, 11))'

.PHONY: run test test-system lint lint-scripts bench bench-steps bench-site bench-scale bench-meanings bench-coaching python

run: .venv/requirements.stamp
	$(BIN)/python manage.py serve

test: .venv/requirements-dev.stamp
	$(BIN)/python -m pytest -n auto $(ARGS)

test-system: .venv/requirements-dev.stamp
	$(BIN)/python -m pytest -n 3 -m system $(ARGS)

lint: .venv/requirements-dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates/pages --profile jinja --lint
	$(BIN)/djlint templates/pages/box.svg --profile jinja --lint
	$(BIN)/djlint templates/admin --profile django --lint

lint-scripts: node_modules/.package-lock.json
	npm run --silent check

bench: .venv/requirements.stamp
	$(BIN)/python -m benchmarks.speed $(ARGS)

bench-steps: .venv/requirements.stamp
	$(BIN)/python -m benchmarks.steps $(ARGS)

bench-site: .venv/requirements.stamp
	$(BIN)/python -m benchmarks.site $(ARGS)

bench-scale: .venv/requirements.stamp
	$(BIN)/python -m benchmarks.scale

bench-meanings: .venv/requirements.stamp
	$(BIN)/python -m benchmarks.meanings $(ARGS)

bench-coaching: .venv/requirements.stamp
	$(BIN)/python -m benchmarks.coaching $(ARGS)

# Keeps a .venv that works, and replaces one that an old Python made.
python:
	@$(BIN)/python $(IS_RECENT) 2>/dev/null || { \
	  $(PYTHON) $(IS_RECENT) 2>/dev/null || { \
	    echo "$(PYTHON) is not Python 3.11 or later. Name one that is: make $(MAKECMDGOALS) PYTHON=python3.12" >&2; \
	    exit 1; }; \
	  $(PYTHON) -m venv --clear .venv; }

.venv/pyvenv.cfg: python ;

.venv/%.stamp: %.txt requirements.txt .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --requirement $<
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
