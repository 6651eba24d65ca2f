name: Phone app

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    # A copy of the project that has not turned Pages on publishes nothing.
    if: github.event_name == 'workflow_dispatch' || github.event.repository.has_pages
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      contents: read
      pages: read
    outputs:
      link: ${{ steps.address.outputs.link }}
      archive: ${{ steps.archive.outputs.artifact-url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: python start.py site "$RUNNER_TEMP/site"
      - id: archive
        uses: actions/upload-artifact@v7
        with:
          name: tilesight-site
          path: ${{ runner.temp }}/site
      # A run's summary shows only pictures that have an address, so the code is published with the site.
      - name: Draw the link's QR code
        id: address
        env:
          GH_TOKEN: ${{ github.token }}
          ARCHIVE: ${{ steps.archive.outputs.artifact-url }}
        run: |
          if link=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .html_url); then
            .venv/bin/python -m segno.cli --scale 8 --output "$RUNNER_TEMP/site/qr.png" "$link"
            echo "link=$link" >> "$GITHUB_OUTPUT"
          else
            cat >> "$GITHUB_STEP_SUMMARY" <<END
          ## Tilesight is built, but not published
          Under **Settings**, **Pages**, choose **GitHub Actions** as the source, and run this workflow again.
          Or unpack [the archive]($ARCHIVE) onto any static host with HTTPS.
          END
          fi
      - if: steps.address.outputs.link
        uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: build
    if: needs.build.outputs.link
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
      - name: Show the link
        env:
          LINK: ${{ steps.pages.outputs.page_url }}
          ARCHIVE: ${{ needs.build.outputs.archive }}
        run: |
          cat >> "$GITHUB_STEP_SUMMARY" <<END
          ## Tilesight is at <$LINK>
          ![The link as a QR code](${LINK%/}/qr.png)
          ### For another host
          Unpack [the archive]($ARCHIVE) onto any static host with HTTPS.
          END
