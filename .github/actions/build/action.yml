name: Build isomer
description: Installs the packages and builds, with a compiler cache.
runs:
  using: composite
  steps:
    - uses: actions/cache@v4
      with:
        path: .ccache
        key: ccache-${{ github.sha }}
        restore-keys: ccache-
    - run: CCACHE_DIR="$PWD/.ccache" ci/build isomer isomer-opt IsomerPlugin
      shell: bash
