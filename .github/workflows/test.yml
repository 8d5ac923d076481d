name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    # The tests need Debian's packages: Ubuntu's Chromium is a snap.
    container:
      image: debian:bookworm
      options: --init
    steps:
      - name: Install what make test starts from
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates cargo-web git make python3-venv
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v6
        with:
          go-version-file: peers/gnark/go.mod
          cache-dependency-path: peers/gnark/go.sum
      - run: make test test-long
