# Keeps results/ on the branch nightly-results, and publishes reports/ on GitHub Pages.
name: Nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
    inputs:
      accept:
        description: Make the latest night the baseline
        type: boolean
        default: false

concurrency: nightly

defaults:
  run:
    shell: bash

jobs:
  measure:
    runs-on: ${{ vars.NIGHTLY_RUNNER || 'ubuntu-latest' }}
    timeout-minutes: 300
    permissions:
      contents: write
    env:
      HISTORY: nightly-results
    outputs:
      site: ${{ steps.site.outcome }}
    steps:
      - uses: actions/checkout@v7
      - name: Build the image, from a clone deep enough for it to name its commit
        run: |
          git fetch --unshallow origin "$GITHUB_SHA"
          docker build --tag pairbench .

      # The image has the sources now, so the checkout can leave them.
      - id: restore
        name: Restore the history
        run: |
          found=$(git ls-remote origin "refs/heads/$HISTORY")
          if [ -n "$found" ]; then
            git fetch --depth 1 origin "refs/heads/$HISTORY"
            git switch --force-create "$HISTORY" FETCH_HEAD
          else
            git switch --orphan "$HISTORY"
          fi

      # Two folders and not the checkout, whose commit a night would take for that of the sources.
      - id: nightly
        name: Measure and compare
        timeout-minutes: 240
        env:
          ACCEPT: ${{ inputs.accept && '--accept' || '' }}
        run: |
          mkdir -p results reports
          docker run --rm --init --user "$(id -u):$(id -g)" \
            --volume "$PWD/results:/workspace/results" --volume "$PWD/reports:/workspace/reports" \
            pairbench nightly --format markdown ${ACCEPT:+"$ACCEPT"} | tee -a "$GITHUB_STEP_SUMMARY"

      # A night that fails the job is saved and published too.
      - id: save
        name: Save the history
        if: always() && steps.restore.outcome == 'success' && hashFiles('results/**') != ''
        run: |
          git add results
          git -c user.name=pairbench -c user.email=pairbench@invalid \
            commit --quiet --allow-empty --message "Add the nightly run of $GITHUB_SHA"
          git push origin "HEAD:refs/heads/$HISTORY"

      - id: site
        if: always() && hashFiles('reports/index.html') != ''
        uses: actions/upload-pages-artifact@v5
        with:
          path: reports

  publish:
    needs: measure
    if: always() && needs.measure.outputs.site == 'success'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
