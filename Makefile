VERSION := $(shell cat .python-version)
# implicit and scikit-surprise have no wheels for a newer Python, where pip must compile them.
PYTHON ?= $(shell command -v python$(VERSION) || echo python3)
BIN := .venv/bin
# The lists are complete and pinned, so there is nothing to resolve.
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps

.PHONY: run install test lint wheel-check pins

run: .venv/.runtime  ## Serve the site. Options go in ARGS, as in: make run ARGS="--port 8080"
	$(BIN)/foodsite $(ARGS)

install: .venv/.dev  ## Create .venv, with the tools for testing

test: .venv/.dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel-check: .venv/.dev  ## Install from a wheel and from a git URL, and plan a week with each
	$(BIN)/pytest --numprocesses 2 -m installs $(ARGS)

pins: .venv/.dev  ## After changing the dependencies in pyproject.toml. ARGS=--upgrade moves them all
	$(PIN) --output-file requirements.txt $(ARGS)
	$(PIN) --extra dev --constraint requirements.txt --output-file requirements-dev.txt $(ARGS)
PIN := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version $(VERSION) --no-header --no-annotate

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 14) or sys.exit("Foodsite needs Python 3.14 or later. Name one, as in: make run PYTHON=/path/to/python3.14")'
	$(PYTHON) -m venv .venv

.venv/.runtime: requirements.txt pyproject.toml | $(BIN)/pip
	@echo "Installing Foodsite's libraries into .venv"
	$(INSTALL) --requirement requirements.txt --editable .
	@touch $@

.venv/.dev: requirements-dev.txt .venv/.runtime
	$(INSTALL) --requirement requirements-dev.txt
	@touch $@
