name: Fuzzing

on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:

permissions:
  actions: read
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-24.04
    steps:
      # The actions read the system's version from .clusterfuzzlite/project.yaml.
      - uses: actions/checkout@v4
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: swift
          sanitizer: address
          github-token: ${{ github.token }}
      - name: Search
        uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          mode: batch
          fuzz-seconds: 10800
          sanitizer: address
          github-token: ${{ github.token }}
      - name: Drop the inputs that add nothing
        uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          mode: prune
          fuzz-seconds: 1200
          github-token: ${{ github.token }}
