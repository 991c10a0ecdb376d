# Every target sets up what it needs. The one prerequisite is Python 3.11 or newer.

PYTHON ?= python3
VENV ?= .venv
PYTEST_ARGS ?= --numprocesses 2 --dist loadfile
LOCKS ?= requirements

# For `make package` and `make push`. DOCKER may also be podman.
DOCKER ?= docker
DOCKER_BUILD_ARGS ?=
CROSSPLANE ?= crossplane
ARCHS ?= amd64
DIST ?= dist
VERSION = v$(shell $(PYTHON) -c 'import function; print(function.__version__)')

BIN := $(VENV)/bin
# uv installs the same locked files faster.
UV ?= $(shell command -v uv)
# Python's own pip can fill the virtual environment, which is much quicker than installing another pip in it.
HAS_PIP = $(shell $(PYTHON) -c 'import pip; assert int(pip.__version__.split(".")[0]) >= 23' 2>/dev/null && echo yes)
PIP = $(if $(HAS_PIP),$(PYTHON) -m pip --python $(BIN)/python,$(BIN)/python -m pip)
INSTALL = $(if $(UV),$(UV) pip install --python $(BIN)/python,$(PIP) install --disable-pip-version-check --no-compile) --quiet --no-deps
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate
PACKAGES = $(wildcard $(DIST)/function-database-*.xpkg)
NEEDS_PIP = [ -n "$(or $(UV),$(HAS_PIP))" ] || $(BIN)/python -c 'import pip' 2>/dev/null || $(BIN)/python -m ensurepip >/dev/null || \
  { echo "This Python cannot install pip. On Debian and Ubuntu: apt install python3-venv" >&2; exit 1; }
NEEDS_CROSSPLANE = command -v $(CROSSPLANE) >/dev/null || \
  { echo "$(CROSSPLANE) is not installed: install the Crossplane CLI, or set CROSSPLANE to its path" >&2; exit 1; }

# Under root, PostgreSQL runs as nobody, who may be unable to enter the checkout.
TOOLS_PREFIX := $(if $(filter 0,$(shell id -u)),/tmp/function-database-tools-,$(CURDIR)/.tools/)
FUNCTION_DATABASE_TOOLS ?= $(TOOLS_PREFIX)$(firstword $(shell cksum environment.yml))
export FUNCTION_DATABASE_TOOLS
FUNCTION_DATABASE_ENGINES ?= $(TOOLS_PREFIX)engines-$(firstword $(shell cksum tests/engines/environment.yml))
export FUNCTION_DATABASE_ENGINES

.PHONY: help demo cli package push crds test test-providers lint generate lock check-lock
.PHONY: tools tools-folder engines engines-folder
.NOTPARALLEL:

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-15s %s\n", $$1, $$2 }' Makefile

demo: $(VENV)/.demo ## Simulate a provider that never reports its port
	$(BIN)/python -m function simulate example/alibaba-rds/claim.yaml example/alibaba-rds/composition.yaml --fault port-never

cli: $(VENV)/.runtime ## Install the function-database command in .venv/bin

package: ## Build the Function's package in dist/; ARCHS="amd64 arm64" builds one for each
	@command -v $(DOCKER) >/dev/null || { echo "$(DOCKER) is not installed: install Docker, or set DOCKER=podman" >&2; exit 1; }
	@$(NEEDS_CROSSPLANE)
	@mkdir -p $(DIST) && rm -f $(DIST)/function-database-*.xpkg
	set -e; for arch in $(ARCHS); do \
	  $(DOCKER) build --platform linux/$$arch --tag function-database-runtime:$$arch $(DOCKER_BUILD_ARGS) .; \
	  rm -f $(DIST)/runtime.tar; \
	  $(DOCKER) save --output $(DIST)/runtime.tar function-database-runtime:$$arch; \
	  $(CROSSPLANE) xpkg build --package-root package/function --embed-runtime-image-tarball $(DIST)/runtime.tar \
	    --package-file $(DIST)/function-database-$$arch.xpkg; \
	done
	@rm $(DIST)/runtime.tar

push: ## Push what `make package` built, to REPOSITORY=registry.example.com/platform
	@[ -n "$(REPOSITORY)" ] || { echo "Say where to push: make push REPOSITORY=registry.example.com/platform" >&2; exit 1; }
	@[ -n "$(PACKAGES)" ] || { echo "$(DIST) holds no package: run make package" >&2; exit 1; }
	@$(NEEDS_CROSSPLANE)
	$(CROSSPLANE) xpkg push $(addprefix --package-files ,$(PACKAGES)) $(REPOSITORY)/function-database:$(VERSION)

crds: $(VENV)/.demo ## Download the providers' CRDs, so that the tests which need them run too
	$(BIN)/python -m tests.crds .crds

test: $(VENV)/.dev tools ## Run the tests, against real servers where they can be installed
	$(BIN)/python -m pytest $(PYTEST_ARGS)

test-providers: $(VENV)/.dev tools engines ## Run the tests against the clouds' real Terraform providers (Linux only)
	$(BIN)/python -m tests.engines $(PYTEST_ARGS)

lint: $(VENV)/.dev ## Check style, types and imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

generate: $(VENV)/.runtime ## Write the files that are generated from the models
	$(BIN)/python -m function.schemas

lock: | $(VENV)/.dev ## Fit requirements/ to pyproject.toml; LOCK_ARGS=--upgrade takes the newest versions
	$(COMPILE) $(LOCK_ARGS) pyproject.toml -o $(LOCKS)/runtime.txt
	$(COMPILE) $(LOCK_ARGS) --group demo -c $(LOCKS)/runtime.txt -o $(LOCKS)/demo.txt
	$(COMPILE) $(LOCK_ARGS) --group build -c $(LOCKS)/runtime.txt -o $(LOCKS)/build.txt
	$(COMPILE) $(LOCK_ARGS) --group dev -c $(LOCKS)/runtime.txt -c $(LOCKS)/build.txt -o $(LOCKS)/dev.txt

check-lock: $(VENV)/.dev ## Fail if `make lock` would change anything
	@copy=$$(mktemp -d) && trap 'rm -rf "$$copy"' EXIT && cp requirements/*.txt "$$copy" && \
	$(MAKE) --silent lock LOCKS="$$copy" && \
	{ diff -ru requirements "$$copy" || { echo "requirements/ is stale: run make lock" >&2; exit 1; }; }

# A folder that exists is never changed: it may be the user's own.
tools:
	@folder="$$FUNCTION_DATABASE_TOOLS"; \
	if [ -e "$$folder" ]; then \
	  [ "$(origin FUNCTION_DATABASE_TOOLS)" != file ] || { [ -O "$$folder" ] && [ ! -L "$$folder" ]; } || \
	    { echo "$$folder is another user's: set FUNCTION_DATABASE_TOOLS to another folder" >&2; exit 1; }; \
	elif command -v micromamba >/dev/null; then \
	  echo "Installing the test servers in $$folder"; \
	  umask 022; mkdir -p "$$(dirname "$$folder")" && mkdir "$$folder" "$$folder/conda-meta" || exit 1; \
	  trap 'rm -rf "$$folder"' EXIT; trap 'exit 1' INT TERM; \
	  micromamba install --quiet --yes --prefix "$$(cd "$$folder" && pwd)" --file environment.yml && trap - EXIT || \
	    echo "The test servers could not be installed: tests will use those on PATH, or skip" >&2; \
	else \
	  echo "micromamba is not installed: tests will use the servers on PATH, or skip" >&2; \
	fi

tools-folder:
	@echo "$$FUNCTION_DATABASE_TOOLS"

engines:
	@folder="$$FUNCTION_DATABASE_ENGINES"; \
	if [ -e "$$folder" ]; then \
	  [ "$(origin FUNCTION_DATABASE_ENGINES)" != file ] || { [ -O "$$folder" ] && [ ! -L "$$folder" ]; } || \
	    { echo "$$folder is another user's: set FUNCTION_DATABASE_ENGINES to another folder" >&2; exit 1; }; \
	else \
	  command -v micromamba >/dev/null || { echo "Install micromamba, which fetches the Terraform providers" >&2; exit 1; }; \
	  echo "Installing the Terraform providers in $$folder"; \
	  umask 022; mkdir -p "$$(dirname "$$folder")" && mkdir "$$folder" "$$folder/conda-meta" || exit 1; \
	  trap 'rm -rf "$$folder"' EXIT; trap 'exit 1' INT TERM; \
	  micromamba install --quiet --yes --prefix "$$(cd "$$folder" && pwd)" --file tests/engines/environment.yml && trap - EXIT; \
	fi

engines-folder:
	@echo "$$FUNCTION_DATABASE_ENGINES"

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: make PYTHON=python3.13 ...")'
	$(PYTHON) -m venv --without-pip $(VENV)

$(VENV)/.demo: requirements/demo.txt | $(BIN)/python
	@echo "Installing the locked packages in $(VENV)"
	@$(NEEDS_PIP)
	@$(INSTALL) --require-hashes -r requirements/demo.txt
	@touch $@

$(VENV)/.runtime: pyproject.toml requirements/runtime.txt requirements/build.txt | $(BIN)/python
	@echo "Installing the function-database command in $(VENV)"
	@$(NEEDS_PIP)
	@$(INSTALL) --require-hashes -r requirements/runtime.txt -r requirements/build.txt
	@$(INSTALL) --no-build-isolation --editable .
	@touch $@

$(VENV)/.dev: requirements/dev.txt $(VENV)/.runtime
	@echo "Installing the development tools in $(VENV)"
	@$(NEEDS_PIP)
	@$(INSTALL) --require-hashes -r requirements/dev.txt
	@touch $@
