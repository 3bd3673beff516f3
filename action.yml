name: chartlint
description: Find misleading charts, annotate the pull request, and write a job summary.

inputs:
  paths:
    description: The files and folders to check, one to a line.
    default: .
  options:
    description: Options of `chartlint check`, such as `--ignore dual-axis`.
    default: ""
  fail-on:
    description: The lowest severity that fails the step.
    default: error
  strict:
    description: Whether a chart that could not be read fails it too.
    default: "false"

runs:
  using: composite
  steps:
    - id: locate
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        sources=$(find Cargo.* src rules models deplot-data -type f | LC_ALL=C sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "key=chartlint-$RUNNER_OS-$RUNNER_ARCH-$sources" >> "$GITHUB_OUTPUT"
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/chartlint/program
        key: ${{ steps.locate.outputs.key }}-program
    # A cache is never written twice, so each run saves its results under a key of its own.
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/chartlint/results
        key: ${{ steps.locate.outputs.key }}-results-${{ github.run_id }}-${{ github.job }}
        restore-keys: ${{ steps.locate.outputs.key }}-results-
    - id: install
      shell: bash
      run: |
        program=$RUNNER_TEMP/chartlint/program
        if [ ! -d "$program" ]; then
          cargo install --locked --root "$program" --path "$GITHUB_ACTION_PATH"
          # It is faster with ONNX Runtime, and works where there is none.
          python3 -m pip install --quiet --no-deps --target "$program/site-packages" 'onnxruntime>=1.22' || true
        fi
        echo "$program/bin" >> "$GITHUB_PATH"
    - id: check
      shell: bash
      env:
        CHECKED_PATHS: ${{ inputs.paths }}
        CHECK_OPTIONS: ${{ inputs.options }}
        FAIL_ON: ${{ inputs.fail-on }}
        STRICT: ${{ inputs.strict }}
      run: |
        export CHARTLINT_CACHE_DIR=$RUNNER_TEMP/chartlint/results
        found=$RUNNER_TEMP/chartlint/found.jsonl checked=0 strict=
        if [ "$STRICT" = true ]; then strict=--strict; fi
        read -ra options <<< "$CHECK_OPTIONS"
        chartlint check --exit-zero --format jsonl --files-from - ${options[@]+"${options[@]}"} <<< "$CHECKED_PATHS" > "$found" || checked=$?
        # Indented, no text of a chart can be taken for Markdown.
        { printf '### chartlint\n\n'; { chartlint report "$found" 2>&1 || true; } | sed -n '1,2000s/^/    /p'; } >> "$GITHUB_STEP_SUMMARY"
        chartlint report --format github --fail-on "$FAIL_ON" $strict "$found"
        exit "$checked"
