#!/bin/sh
# Plays rustc, rustup or a conda client, whichever it is linked as, inside a test's own HOME.
PATH=/usr/bin:/bin
name=$(basename "$0")
[ "$name" = rustc ] || echo "$name $*" >>"$HOME/installations"
case "$name $*" in
"rustc --print host-tuple") echo test-host ;;
"rustc --print target-libdir"*) echo "$(dirname "$0")/../web-target" ;;
"rustc --describe") echo "$0 $CARGO_TARGET_TEST_HOST_LINKER" ;;
"rustup target add"*) [ ! -e "$HOME/offline" ] && mkdir "$HOME/web-target" ;;
*" create "*)
    while [ "$1" != --prefix ]; do shift; done
    mkdir -p "$2/bin" "$2/conda-meta" "$2/web-target"
    ln -s "$0" "$2/bin/rustc"
    echo installed >"$2/conda-meta/history"
    ;;
*) exit 1 ;;
esac
