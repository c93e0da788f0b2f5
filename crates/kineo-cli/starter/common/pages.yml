# Tests the game and publishes it at each push. In the repository's settings, under Pages, choose
# "GitHub Actions" as the source. Cargo.toml must name a Kineo that GitHub can reach, such as a git URL.
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - name: Install the command of the Kineo that the game uses
        run: |
          rustup update stable
          sudo apt-get update && sudo apt-get install --yes libasound2-dev libudev-dev
          read -r version manifest < <(cargo metadata --format-version 1 |
            jq --raw-output '.packages[] | select(.name == "kineo") | "\(.version) \(.manifest_path)"')
          beside="$(dirname "$manifest")/../kineo-cli"
          if [ -d "$beside" ]; then cargo install --path "$beside"; else cargo install kineo-cli --version "$version"; fi
          echo "$CONDA/condabin" >> "$GITHUB_PATH"
      - run: cargo test
      - run: kineo test
      - run: kineo build --out dist
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist
      - id: deploy
        uses: actions/deploy-pages@v4
