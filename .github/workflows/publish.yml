# Sends a release's npm packages to npm, once a maintainer has published the draft from release.yml.
name: Publish

on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  npm:
    runs-on: ubuntu-24.04
    environment: npm
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Download the tarballs
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release download "$GITHUB_REF_NAME" --pattern '*.tgz'
      - name: Publish the platforms, then the launcher that depends on them
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
          DIST_TAG: ${{ github.event.release.prerelease && 'next' || 'latest' }}
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NPM_TOKEN"
          for tarball in ./tabwarden-[a-z]*.tgz ./tabwarden-[0-9]*.tgz; do
            npm publish --provenance --access public --tag "$DIST_TAG" "$tarball"
          done
