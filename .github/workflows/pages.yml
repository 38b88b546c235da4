# Publishes the game on GitHub Pages. Choose "GitHub Actions" under Settings, Pages, Source.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    env:
      SWEET_SORTER_PYGAME: official
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install .
      - run: sweet-sorter build site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      # GitHub serves an artifact as a zip, and this one has index.html at its root.
      - uses: actions/upload-artifact@v7
        with:
          name: sweet-sorter-for-itch
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
