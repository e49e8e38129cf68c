name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-24.04
    container: swift:6.3-bookworm
    steps:
      - uses: actions/checkout@v4
        with:
          # The comparisons with the baseline need the history.
          fetch-depth: 0
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/setup python3
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: .ci/run
        env:
          WIREJIG_WITHOUT_SHARED: 1

  macos:
    runs-on: macos-26
    steps:
      - uses: actions/checkout@v4
      - run: .ci/setup && swift run wirejig validate Tests/Samples/phone-app-clean.pcap
      - run: .ci/setup && swift test

  ios:
    runs-on: macos-26
    env:
      WIREJIG_ONLY_LIBRARIES: 1
    steps:
      - uses: actions/checkout@v4
      - run: xcodebuild test -scheme Wirejig-Package -destination 'platform=iOS Simulator,name=iPhone 17'
