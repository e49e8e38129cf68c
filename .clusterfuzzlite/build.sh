#!/usr/bin/env bash
# ClusterFuzzLite runs this in the checkout. Any arguments name targets.
set -euo pipefail

# These are for the image's own clang. The runner sets the sanitizers itself.
unset CC CXX CFLAGS CXXFLAGS
PATH=/opt/swift/usr/bin:$PATH Fuzz/run "$@" --export "$OUT"
