PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test models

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

# CORPORA is a folder of cluster files; docs/model.md lists them.
MODELS = src/nutgraf/weights/models
TRAIN = $(BIN)/nutgraf train --jobs 2 --held-out build/held-out
corpora = $(foreach name,$(1),$(CORPORA)/$(name).jsonl.gz)

models: $(VENV)/installed-dev
	$(TRAIN) -o $(MODELS)/news.json $(call corpora,duc2001 duc2001-200 duc2003 duc2007 \
		duc2007-update tac2009 tac2010 multinews)
	$(TRAIN) -o $(MODELS)/single.json $(call corpora,duc2001-single plos turkish-news)
	$(TRAIN) -o $(MODELS)/papers.json $(call corpora,clscisumm scisummnet)
	$(TRAIN) -o $(MODELS)/sections.json $(call corpora,clscisumm) --weights sections \
		--held-out build/held-out/sections --plot docs/images/stability.png
	$(BIN)/python fitting/sentence_models.py $(CORPORA)
	$(BIN)/python fitting/rule_precision.py $(CORPORA)
	$(BIN)/python fitting/answer_model.py $(call corpora,questions)
