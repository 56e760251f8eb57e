# DAQP is built for an older Python than the other peers, so it runs apart.
channels:
  - conda-forge
dependencies:
  - daqp=0.8
  - numpy
