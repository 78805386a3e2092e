name: citeark gate
description: Fail when benchmark results fall short of the performance claims in a README.
branding:
  icon: check-circle
  color: green

inputs:
  findings:
    description: Files, folders or patterns, one to a line. By default, those in [tool.citeark].
    default: ""
  evidence:
    description: Results or evidence, one to a line. By default, those in [tool.citeark].
    default: ""
  options:
    description: Further options of `citeark gate`, split at white space, with no quoting.
    default: ""
  working-directory:
    description: The folder that paths count from.
    default: .

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.12"
        update-environment: false # Later steps of the job keep their own Python.

    # In a container or on a self-hosted runner, this Python finds its libpython only through
    # LD_LIBRARY_PATH. Each step sets that for itself.
    # -P keeps the checkout off the module path: a pull request could bring its own venv.py.
    - name: Install citeark
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        export LD_LIBRARY_PATH=${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
        venv=$RUNNER_TEMP/citeark-venv
        "$PYTHON" -P -m venv "$venv"
        "$venv/bin/pip" install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"

    # Inputs come through the environment, so that none is ever read as shell code.
    - name: Gate the claims
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        FINDINGS: ${{ inputs.findings }}
        EVIDENCE: ${{ inputs.evidence }}
        OPTIONS: ${{ inputs.options }}
      run: |
        export LD_LIBRARY_PATH=${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
        read -r -d '' -a arguments <<<"$OPTIONS" || true
        while read -r line; do
          if [ -n "$line" ]; then arguments+=("--evidence=$line"); fi
        done <<<"$EVIDENCE"
        arguments+=(--)
        while read -r line; do
          if [ -n "$line" ]; then arguments+=("$line"); fi
        done <<<"$FINDINGS"
        "$RUNNER_TEMP/citeark-venv/bin/citeark" gate --github "${arguments[@]}"
