name: Nightly fuzzing

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:

permissions:
  contents: read

# Each night begins with the corpus of the one before.
concurrency: nightly

env:
  NIGHT: ${{ github.run_id }}
  # As many as the matrix has.
  SHARDS: 4

jobs:
  shard:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3]
    env:
      SHARD: ${{ matrix.shard }}
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/build
      - uses: actions/cache/restore@v4
        with:
          path: |
            nightly/corpus
            nightly/findings
          key: nightly-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: nightly-
      - run: ci/nightly shard "$SHARD" --shards="$SHARDS" --night="$NIGHT" --state=nightly
      - uses: actions/upload-artifact@v4
        if: ${{ always() }}
        with:
          name: shard-${{ matrix.shard }}
          path: nightly/nights/${{ env.NIGHT }}/shard-${{ matrix.shard }}
          overwrite: true

  merge:
    needs: shard
    # A lost shard costs only its own work.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/build
      - uses: actions/cache/restore@v4
        with:
          path: |
            nightly/corpus
            nightly/findings
          key: nightly-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: nightly-
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: nightly/nights/${{ env.NIGHT }}
      - run: ci/nightly merge --shards="$SHARDS" --night="$NIGHT" --state=nightly
      - name: Show the report
        if: ${{ !cancelled() && hashFiles('nightly/report.md') != '' }}
        run: cat nightly/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && hashFiles('nightly/report.md') != '' }}
        with:
          path: |
            nightly/corpus
            nightly/findings
          key: nightly-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: night
          path: nightly/nights/${{ env.NIGHT }}
          overwrite: true
