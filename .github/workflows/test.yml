name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      # Two of the five libraries are Debian 12's. Some tests make network namespaces, and all use shared memory.
      image: debian:12
      options: --init --privileged --shm-size=8g
    steps:
      - name: Install what the actions need
        run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates curl git procps
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # GitHub sets CI=true, so a library that cannot be installed is a failure.
      - run: scripts/test
      - name: Keep the output of the jobs
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: jobs
          path: |
            tests/target/jobs
            **/target/surefire-reports
