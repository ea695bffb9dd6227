PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test check-editor check-wheels test-lowest test-newest models

demo: $(VENV)/installed
	$(BIN)/nutgraf summarize data/news/ferry

test: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses 2

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ $(VENV)/installed

# It needs llama.cpp's server, which conda-forge has as `llama.cpp`, and downloads a model of 270 MB.
LLAMA_SERVER ?= llama-server

check-editor: $(VENV)/installed
	$(BIN)/python -m pip install --quiet gguf huggingface-hub
	$(BIN)/python scripts/check_llama_cpp.py $(LLAMA_SERVER)

# The checks before a release. They need uv and the network.
UV ?= uv
ENVS ?= build/envs
OLDEST_PYTHON ?= 3.11
NEWEST_PYTHON ?= 3.14
PYTHONS = 3.11 3.12 3.13 3.14
PLATFORMS = x86_64-manylinux_2_28 aarch64-manylinux_2_28 x86_64-apple-darwin \
	aarch64-apple-darwin x86_64-pc-windows-msvc
# The extras for users: all that pyproject.toml lists, but for two.
EXTRAS = $(filter-out bench dev, \
	$(shell sed -n '/optional-dependencies/,/^\[/s/^\([a-z-]*\) = .*/\1/p' pyproject.toml))
# These come as source alone, but are pure Python and need no compiler.
PURE_SOURCE = rouge-score

# Versions that suit all the extras at once also suit each extra alone, and the plain install.
check-wheels:
	@status=0; for platform in $(PLATFORMS); do for python in $(PYTHONS); do \
		if $(UV) pip compile --quiet pyproject.toml $(addprefix --extra ,$(EXTRAS)) \
			--python-platform $$platform --python-version $$python --only-binary :all: \
			$(addprefix --no-binary ,$(PURE_SOURCE)) > /dev/null; \
		then echo "ok      $$platform, Python $$python"; \
		else echo "FAILED  $$platform, Python $$python"; status=1; fi; \
	done; done; exit $$status

# $(call test_in,NAME,PYTHON,OPTIONS) makes a new environment and runs the tests there.
define test_in
	$(UV) venv --quiet --clear --python $(2) $(ENVS)/$(1)
	$(UV) pip install --quiet --compile-bytecode --python $(ENVS)/$(1) $(3) \
		--requirements pyproject.toml --extra dev --editable .
	$(ENVS)/$(1)/bin/pytest $(PYTEST_ARGS)
endef

test-lowest:
	$(call test_in,lowest,$(OLDEST_PYTHON),--resolution lowest-direct)

test-newest:
	$(call test_in,newest,$(NEWEST_PYTHON),--resolution highest)

# CORPORA is a folder of cluster files, FEEDS one of labelled feed items, and FACTS a file of
# labelled sentences; see docs/model.md.
MODELS = src/nutgraf/models
TRAIN = $(BIN)/nutgraf train --jobs 2 --held-out build/held-out
corpora = $(foreach name,$(1),$(CORPORA)/$(name).jsonl.gz)

models: $(VENV)/installed-dev
	$(TRAIN) -o $(MODELS)/news.json $(call corpora,duc2001 duc2001-200 duc2003 duc2007 \
		duc2007-update tac2009 tac2010 multinews)
	$(TRAIN) -o $(MODELS)/single.json $(call corpora,duc2001-single plos turkish-news)
	$(TRAIN) -o $(MODELS)/papers.json $(call corpora,clscisumm scisummnet)
	$(TRAIN) -o $(MODELS)/sections.json $(call corpora,clscisumm) --weights sections \
		--held-out build/held-out/sections --plot docs/images/stability.png
	$(BIN)/python scripts/fit_models/sentence_models.py $(CORPORA)
	$(BIN)/python scripts/fit_models/overtaken_model.py $(CORPORA) $(FACTS)
	$(BIN)/python scripts/fit_models/rule_precision.py $(CORPORA)
	$(BIN)/python scripts/fit_models/pair_models.py $(CORPORA) $(FEEDS)
	$(BIN)/python scripts/fit_models/teaser_models.py $(FEEDS)
	$(BIN)/python scripts/fit_models/main_article_model.py $(FEEDS)
	$(BIN)/python scripts/fit_models/general_models.py $(CORPORA)
	$(BIN)/python scripts/fit_models/own_role_models.py $(CORPORA)
	$(BIN)/python scripts/fit_models/citance_model.py $(CORPORA)
	$(BIN)/python scripts/fit_models/usefulness_model.py $(CORPORA)
	$(BIN)/python scripts/fit_models/answer_model.py $(call corpora,questions)
	$(BIN)/python scripts/fit_models/news_answer_model.py $(CORPORA)
	$(BIN)/python scripts/fit_models/answered_model.py $(call corpora,questions)
	$(BIN)/python scripts/fit_models/timeline_models.py $(CORPORA)
