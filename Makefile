# make run                                        the built-in demo
# make run PERSON="Jane Hunter" SEEDS=urls.txt    the live web
# make run PERSON="Jane Hunter"                   the same, from SEARXNG_URL or BRAVE_API_KEY

PYTHON ?= $(firstword $(foreach candidate,python3 python3.11 python3.12 python3.13 python3.14,\
	$(shell $(candidate) -c 'import sys; sys.version_info >= (3, 11) and print("$(candidate)")' 2>/dev/null)))
BIN := .venv/bin

# These reach the shell through the environment, so that quotes and dollars in them stay text.
override PERSON := $(value PERSON)
override SEEDS := $(value SEEDS)
export PERSON SEEDS

person := $(if $(PERSON),--person "$$PERSON")
search := $(if $(value SEARXNG_URL),--search searxng,$(if $(value BRAVE_API_KEY),--search brave))
seeds := $(if $(SEEDS),--seeds "$$SEEDS",$(search))

.PHONY: run test lint install

run: install
	@$(BIN)/python -m crawler $(if $(PERSON)$(SEEDS),walk $(person) $(seeds),demo)
	@$(BIN)/python -m clusterer run $(person)

test: install
	$(BIN)/python -m pytest

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/installed

.venv/installed: pyproject.toml
	$(or $(PYTHON),$(error Python 3.11 or later is needed: install it, or set PYTHON to its path)) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[postgres,dask,dev]'
	@touch $@
