PYTHON ?= python3
VENV ?= .venv
export ORT_DISABLE_TELEMETRY = 1

.PHONY: run test lint

run: $(VENV)/.run
	$(VENV)/bin/spacy-quotes extract assets/samples

test: $(VENV)/.test
	$(VENV)/bin/pytest -q

lint: $(VENV)/.test
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy spacy_quotes

$(VENV)/.run: setup.cfg
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --editable .
	touch $@

$(VENV)/.test: $(VENV)/.run
	$(VENV)/bin/pip install --quiet --editable ".[dev,cluster,serve]"
	touch $@
