name: tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install bubblewrap, and let it make its namespaces
        run: |
          sudo apt-get update
          sudo apt-get install --yes bubblewrap pandoc
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: make test

  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install --editable ".[dev]"
      - name: The tests that need no compiler, browser or shell
        run: python -X utf8 -m pytest -n auto -m "not sweep" tests/marking tests/play tests/reading tests/solver
      - name: Each command, as it is installed
        run: python tests/each_command.py
