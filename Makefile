# make run                                        the built-in demo
# make run PERSON="Jane Hunter" SEEDS=urls.txt    the live web
# make run PERSON="Jane Hunter"                   the same, from SEARXNG_URL or BRAVE_API_KEY
# make install                                    the extras and the development tools too

PYTHON ?= $(firstword $(foreach candidate,python3 python3.11 python3.12 python3.13 python3.14,\
	$(shell $(candidate) -c 'import sys; sys.version_info >= (3, 11) and print("$(candidate)")' 2>/dev/null)))
BIN := .venv/bin
PIP_INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --editable

# These reach the shell through the environment, so that quotes and dollars in them stay text.
override PERSON := $(value PERSON)
override SEEDS := $(value SEEDS)
export PERSON SEEDS

person := $(if $(PERSON),--person "$$PERSON")
search := $(if $(value SEARXNG_URL),--search searxng,$(if $(value BRAVE_API_KEY),--search brave))
seeds := $(if $(SEEDS),--seeds "$$SEEDS",$(search))

# Without cached bytecode, every process that a run or a test starts compiles the project anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint install

run: .venv/runtime
	@$(BIN)/python -m crawler $(if $(PERSON)$(SEEDS),walk $(person) $(seeds),demo)
	@$(BIN)/python -m clusterer run $(person)

# Each worker takes a run of neighbouring tests, which share browsers and other costly fixtures.
test: install
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/installed

.venv/runtime: pyproject.toml
	$(or $(PYTHON),$(error Python 3.11 or later is needed: install it, or set PYTHON to its path)) -m venv .venv
	$(PIP_INSTALL) .
	@touch $@

.venv/installed: .venv/runtime
	$(PIP_INSTALL) '.[postgres,dask,dev]'
	@touch $@
