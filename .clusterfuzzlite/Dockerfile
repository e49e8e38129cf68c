FROM gcr.io/oss-fuzz-base/base-builder-swift:ubuntu-24-04

# That image's own Swift may be too old for this package.
COPY --from=swift:6.3-noble /usr /opt/swift/usr
COPY . $SRC/wirejig
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/wirejig
