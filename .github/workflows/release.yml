name: Release

on:
  release:
    types: [published]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  TAG: ${{ github.event.release.tag_name }}

jobs:
  binaries:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older system, so that the binary needs no new C library.
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: macos-latest, name: macos-arm64 }
          - { os: windows-latest, name: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo install --locked --path . --root package
      - name: Attach the binary
        env:
          GH_TOKEN: ${{ github.token }}
          NAME: ${{ matrix.name }}
        run: |
          cp README.md LICENSE NOTICE package/bin
          tar -czf "rbasic-$TAG-$NAME.tar.gz" -C package/bin .
          gh release upload "$TAG" "rbasic-$TAG-$NAME.tar.gz" --clobber

  page:
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: web/build
      - run: gh release upload "$TAG" target/web/rbasic.html --clobber
        env:
          GH_TOKEN: ${{ github.token }}
      - run: mkdir site && cp target/web/rbasic.html site/index.html
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  publish:
    needs: page
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
