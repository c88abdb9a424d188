PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock --editable
PORT ?= 8000

.PHONY: install test demo bench lock

install: .venv/installed

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

demo: export CITEWELL_DATA := .demo
demo: install
	$(BIN)/citewell ingest corpora
	$(BIN)/citewell ask "工作满十年，年假有几天？"
	$(BIN)/citewell ask "What should I do about fault E17?"
	$(BIN)/citewell ask "高级工程师的月基本工资是多少？"
	$(BIN)/citewell ask "高级工程师的月基本工资是多少？" --role hr
	@echo "Open http://127.0.0.1:$(PORT) and sign in with this token:"
	@$(BIN)/citewell token create demo --role admin --role auditor --role support
	$(BIN)/citewell serve --port $(PORT)

bench: .venv/installed-dev
	$(BIN)/python -m bench.peers $(SETS) $(if $(PEER),--peer "$(PEER)") $(if $(LIMIT),--limit $(LIMIT))
	$(BIN)/python -m bench.targets
	$(BIN)/python -m bench.interfaces

lock:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --no-header --no-annotate -qo requirements.lock

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.lock | .venv/pyvenv.cfg
	$(INSTALL) ".[ocr]"
	@touch $@

.venv/installed-dev: pyproject.toml requirements.lock | .venv/pyvenv.cfg
	$(INSTALL) ".[dev]"
	@touch $@ .venv/installed
