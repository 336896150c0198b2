# Pushing the tag vVERSION publishes the module. Foundry then installs it from
# REPOSITORY/releases/latest/download/module.json
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      - name: Install Foulée
        run: python -m pip install --constraint constraints.txt --editable .
      - name: Build the zip and its manifest
        run: python -m scripts.release "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "$GITHUB_REF_NAME"
      - name: Publish them
        run: gh release create "$GITHUB_REF_NAME" dist/foulee.zip dist/module.json --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
