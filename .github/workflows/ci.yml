name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    strategy:
      fail-fast: false
      matrix:
        check: [.ci/run, ./run sanitize]
    runs-on: ubuntu-latest
    # The linters' verdicts depend on their versions.
    container:
      image: debian:12
      # Tests start servers, the browser needs shared memory, and ThreadSanitizer needs fixed addresses.
      options: --init --shm-size=1g --security-opt seccomp=unconfined
    timeout-minutes: 90
    steps:
      # Without git the checkout is no repository, and the linters ask it for their files.
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: ${{ matrix.check }}
        env:
          PLIANT_WERROR: "ON"
