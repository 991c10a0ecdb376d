name: Release

# Repository variables:
#   REGISTRY          the registry's host
#   REGISTRY_PATH     the path under it, such as an organisation
#   PROVIDERS         the registry's host and the organisation that publish Crossplane's community providers
#   CROSSPLANE_CLI    the address of the Crossplane CLI (v2) for linux/amd64
#   CROSSPLANE_CLI_SHA256
# Secrets: REGISTRY_USERNAME and REGISTRY_PASSWORD.

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  REPOSITORY: ${{ vars.REGISTRY }}/${{ vars.REGISTRY_PATH }}
  VERSION: ${{ github.ref_name }}

jobs:
  test:
    uses: ./.github/workflows/test.yml

  publish:
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check that the tag is the code's version
        run: test "$VERSION" = "v$(python3 -c 'import function; print(function.__version__)')"
      - name: Install the Crossplane CLI
        env:
          ADDRESS: ${{ vars.CROSSPLANE_CLI }}
          SHA256: ${{ vars.CROSSPLANE_CLI_SHA256 }}
        run: |
          curl --fail --silent --show-error --location --output "$RUNNER_TEMP/crossplane" "$ADDRESS"
          echo "$SHA256  $RUNNER_TEMP/crossplane" | sha256sum --check
          sudo install "$RUNNER_TEMP/crossplane" /usr/local/bin/
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3

      - name: Build the packages
        env:
          PROVIDERS: ${{ vars.PROVIDERS }}
        run: |
          make package ARCHS="amd64 arm64"
          python3 package/assemble.py --repository "$REPOSITORY" --providers "$PROVIDERS" --version "$VERSION" dist/configurations
          for folder in dist/configurations/*/; do
            crossplane xpkg build --package-root "$folder" --package-file "dist/configuration-$(basename "$folder").xpkg"
          done

      - uses: docker/login-action@v3
        with:
          registry: ${{ vars.REGISTRY }}
          username: ${{ secrets.REGISTRY_USERNAME }}
          password: ${{ secrets.REGISTRY_PASSWORD }}
      - name: Push the image and the packages
        run: |
          docker buildx build --platform linux/amd64,linux/arm64 --push --tag "$REPOSITORY/function-database-runtime:$VERSION" .
          make push REPOSITORY="$REPOSITORY"
          for folder in dist/configurations/*/; do
            backend=$(basename "$folder")
            crossplane xpkg push --package-files "dist/configuration-$backend.xpkg" "$REPOSITORY/configuration-database-$backend:$VERSION"
          done
