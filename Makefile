PYTHON ?= python3
BIN := .venv/bin
BENCHMARKS := solvers corners prediction sgd features tuning importing api sharing page lessons hall

.PHONY: run test test-slow lint bench requirements

run: .venv/.runs
	$(BIN)/python app.py

test: .venv/.develops
	$(BIN)/python -m pytest -n 2 --dist loadfile -m "not slow"
	if command -v node >/dev/null; then node --test tests/js/*.test.js; fi

test-slow: .venv/.develops
	$(BIN)/python -m pytest -n 2 --dist loadfile -m slow

lint: .venv/.develops node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint
	npm run --silent types

# scikit-learn-intelex is a peer only on the platforms where it installs.
bench: .venv/.develops
	-$(BIN)/python -m pip install --quiet scikit-learn-intelex
	for name in $(BENCHMARKS); do $(BIN)/python -m benchmarks.$$name || exit 1; done

# Pin the dependencies that pyproject.toml names. Needs uv.
COMPILE := uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make requirements" pyproject.toml
requirements:
	$(COMPILE) -o requirements.txt
	$(COMPILE) --all-extras -c requirements.txt -o requirements-dev.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.runs: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/.develops: requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

node_modules: package-lock.json
	npm ci --silent
	touch $@
