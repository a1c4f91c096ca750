PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-system lint bench bench-scale

run: .venv/requirements.stamp
	$(BIN)/python manage.py serve

test: .venv/requirements-dev.stamp
	$(BIN)/python -m pytest $(ARGS)

test-system: .venv/requirements-dev.stamp
	$(BIN)/python -m pytest -m system $(ARGS)

lint: .venv/requirements-dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/requirements.stamp
	$(BIN)/python -m benchmarks.speed $(ARGS)

bench-scale: .venv/requirements.stamp
	$(BIN)/python -m benchmarks.scale

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/%.stamp: %.txt requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --requirement $<
	touch $@
