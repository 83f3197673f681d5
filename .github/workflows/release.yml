# Builds the command and the Python wheel for each platform. A tag gets them as a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, platform: linux-x86_64, image: manylinux2014_x86_64 }
          - { runner: ubuntu-24.04-arm, platform: linux-aarch64, image: manylinux2014_aarch64 }
          - { runner: macos-15-intel, platform: macos-x86_64 }
          - { runner: macos-15, platform: macos-aarch64 }
          - { runner: windows-2022, platform: windows-x86_64, ending: .exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      COMMAND: target/release/grundy${{ matrix.ending }}
      PLATFORM: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95

      # A binary needs the glibc that it was linked with, so Linux builds on 2.17, as the wheel does.
      - name: Build the command for old and new Linux
        if: matrix.image
        env:
          IMAGE: quay.io/pypa/${{ matrix.image }}
        run: |
          docker run --rm --user "$(id -u):$(id -g)" --env CARGO_HOME=/tmp/cargo --env COMMAND \
            --volume "$(rustc --print sysroot):/rust:ro" --volume "$PWD:/grundy" --workdir /grundy "$IMAGE" \
            bash -c 'PATH=/rust/bin:$PATH cargo build --release --locked && .ci/try-command "$COMMAND"'

      - name: Build the command
        if: ${{ !matrix.image }}
        run: cargo build --release --locked

      - name: Try and pack the command
        run: |
          .ci/try-command "$COMMAND"
          mkdir dist grundy
          cp "$COMMAND" README.md LICENSE-* grundy
          tar -czf "dist/grundy-$PLATFORM.tar.gz" grundy
          rm -r grundy

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: "2014"
          rust-toolchain: "1.95"

      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          python -c 'import grundy; assert grundy.solve("wythoff", 3, 5).outcome == "P"'
          .ci/try-command grundy

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
