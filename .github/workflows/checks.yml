name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      # The container runs as root, and git refuses a checkout that another user owns.
      - run: git config --global --add safe.directory '*'
      - run: apt-get update && apt-get install --yes python3-dev python3-venv
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup component add clippy rustfmt
      - run: .ci/run
