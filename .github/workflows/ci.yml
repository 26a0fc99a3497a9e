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
    runs-on: ubuntu-latest
    # The linters' verdicts depend on their versions.
    container:
      image: debian:12
      # Tests start servers, and the browser needs shared memory.
      options: --init --shm-size=1g
    timeout-minutes: 90
    steps:
      # Without git the checkout is no repository, and the linters ask it for their files.
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
