# The peers that the race times, the plotter, and the linters for the shell scripts and for Python.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - scipy=1.18
  - scikit-learn=1.9
  - matplotlib-base=3.10
  - mypy=1.20
  - ruff=0.16
  - shellcheck=0.11
  - go-shfmt=3.13
