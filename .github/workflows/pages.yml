# Publishes the web page. In the repository's settings, the source of Pages must be "GitHub Actions".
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
    timeout-minutes: 20
    # Debian, whose chromium is a plain package; Ubuntu's is a snap.
    container: node:24-bookworm
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: apt-get update && apt-get install -y --no-install-recommends chromium
      - run: npm run -s setup
      - name: Build the page, and test it
        run: |
          npm run -s pnpm -- --filter noregret build
          npm run -s pnpm -- --filter @noregret/web test
          npm run -s pnpm -- --filter @noregret/web test:slow
      - run: mkdir site && node apps/cli/dist/main.js page site/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
