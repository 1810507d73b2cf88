name: Pre-merge

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  premerge:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/build
      - run: ci/premerge --out=premerge
      - name: Show the report
        if: ${{ !cancelled() && hashFiles('premerge/report.md') != '' }}
        run: cat premerge/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: premerge
          path: premerge
