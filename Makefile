PYTHON ?= python3
OLDEST_PYTHON ?= $(PYTHON)
MINUTES ?= 1
BIN := .venv/bin
READY := .venv/.installed
PIP := -m pip install --quiet
# Outside the checkout, since wine's folder is large and has a link to the root directory.
WINDOWS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/richinput-test-windows

.PHONY: demo test lint test-install test-hosts test-lowest test-windows bench fuzz animation

demo: .venv/.demo
	$(BIN)/python demo.py

test: $(READY)
	$(BIN)/pytest -q -n auto

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# The wheel and the git URL, each installed into fresh environments and driven there. It also
# checks that every extra resolves on Windows, macOS and Arm Linux.
test-install: $(READY)
	$(BIN)/pytest -q -n auto -m install

test-hosts: .venv-hosts/.installed
	RICHINPUT_REQUIRE_HOSTS=1 .venv-hosts/bin/pytest -q tests/hosts/test_aider.py tests/hosts/test_ipython.py

# The suite with every dependency at the floor that pyproject.toml declares.
# Textual needs a later Pygments than we do, so its floor has an environment of its own.
test-lowest: .venv-lowest/.installed .venv-lowest-textual/.installed
	.venv-lowest/bin/pytest -q -n auto
	.venv-lowest-textual/bin/pytest -q -n auto tests/textual tests/test_markdown_renderable.py

# Windows Python under wine. It needs wine and micromamba, and sets up the rest.
test-windows: $(READY)
	tests/windows/set-up.sh "$(WINDOWS)" $(BIN)/uv
	RICHINPUT_WINDOWS="$(WINDOWS)" $(BIN)/pytest -q tests/windows

bench: .venv/.bench
	$(BIN)/python benchmarks/targets.py

fuzz: $(READY)
	$(BIN)/python tests/fuzz/run.py --minutes $(MINUTES)

animation: $(READY)
	$(BIN)/python docs/animate.py

$(READY): pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python $(PIP) "pip>=25.1"
	$(BIN)/python $(PIP) --editable ".[all]" --group dev
	touch $@

# The demo needs none of the test tools and SDKs, which are most of a gigabyte.
.venv/.demo: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python $(PIP) --editable ".[all]"
	touch $@

.venv/.bench: $(READY)
	$(BIN)/python $(PIP) --group bench
	touch $@

.venv-lowest/.installed: pyproject.toml
	$(OLDEST_PYTHON) -m venv --clear $(@D)
	sed -nE 's/^[^#]*"([A-Za-z0-9_-]+)>=([0-9.]+)[",;].*/\1==\2/p' $< | grep -v setuptools > $(@D)/floors.txt
	$(@D)/bin/python $(PIP) "pip>=25.1"
	$(@D)/bin/python $(PIP) --editable ".[typeset,mermaid,testing]" --group test --constraint $(@D)/floors.txt
	touch $@

.venv-lowest-textual/.installed: .venv-lowest/.installed
	$(OLDEST_PYTHON) -m venv --clear $(@D)
	grep -v pygments $(<D)/floors.txt > $(@D)/floors.txt
	$(@D)/bin/python $(PIP) "pip>=25.1"
	$(@D)/bin/python $(PIP) --editable ".[textual,testing]" --group test --constraint $(@D)/floors.txt
	touch $@

# Only aider's input class is used, so it goes without its model clients, but at its own pins.
.venv-hosts/.installed: pyproject.toml
	$(PYTHON) -m venv --clear $(@D)
	$(@D)/bin/python $(PIP) "pip>=25.1"
	$(@D)/bin/python $(PIP) --editable ".[testing]" --group test --group hosts
	$(@D)/bin/python $(PIP) --no-deps --ignore-requires-python aider-chat==0.86.2
	touch $@
