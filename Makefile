PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run play test lint bench soak

run: $(VENV)/.run
	@$(BIN)/hunch run --or-play

play: $(VENV)/.run
	@$(BIN)/hunch play

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.dev
	for name in turns accuracy learning clicks commands faults; do $(BIN)/python -m benchmarks.$$name || exit 1; done

soak: $(VENV)/.dev
	$(BIN)/python -m benchmarks.faults soak

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("Hunch needs Python 3.11 or later. Try: make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	@touch $@ $(VENV)/.run
