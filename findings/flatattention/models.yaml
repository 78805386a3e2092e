citeark: 1
paper: flatattention
id: models
source:
  title: >-
    FlatAttention: Dataflow and Fabric Collectives Co-Optimization for Efficient Multi-Head
    Attention on Tile-Based Many-PE Accelerators
  authors:
    [Chi Zhang, Luca Colagrande, Renzo Andri, Thomas Benz,
     Gamze Islamoglu, Alessandro Nadalini, Francesco Conti, Yawei Li, Luca Benini]
  year: 2025
  version: arXiv 2505.18824
  doi: 10.1109/isvlsi65124.2025.11130221
device: FlatAttention's simulated chip
workload: flatattention
protocol: {processes: 1, rounds: 1}
names:
  impl:
    flat_dataflow: FlatAttention
    flash_dataflow: FlashAttention's dataflow
    hardware_multicast: multicast in hardware
    software_multicast: multicast in software
    matrix_engines: the matrix engines
  seq_len: length
  message_kib: message KiB
claims:
  - id: traffic-64-tiles
    says: 6.6x less HBM traffic
    at: section III-A
    subject: {impl: flat_dataflow, tiles: 64}
    baseline: {impl: flash_dataflow}
    where: {seq_len: 4096, block: 128}
  - id: traffic-whole-chip
    says: 16x less HBM traffic
    at: abstract and section V-A
    headline: true
    subject: {impl: flat_dataflow, tiles: 1024}
    baseline: {impl: flash_dataflow}
    where: {seq_len: 4096, block: 128}
    assumes:
      - The paper's figure is from its simulator; the formula needs a block size, taken as 128.
  - id: multicast
    says: 6.1x lower latency
    at: section II
    subject: {impl: hardware_multicast}
    baseline: {impl: software_multicast}
    where: {message_kib: 16, receivers: 7}
    assumes:
      - >-
        The message size, the receivers and the cycles of a link, a hop and an access were not
        checked one by one, but together give the 1148 and 176 cycles of the paper's formulas.
  - id: peak
    says: 1024 TFLOPS
    at: abstract and section V-C
    subject: {impl: matrix_engines}
figures:
  - id: table-2
    at: table II
    unit: KB
    tolerance: 0%
    where: {impl: tile_memory}
    across: {mesh_side: [32, 16, 8]}
    rows:
      - values: [386, 1526, 6144]
    assumes: The meshes are inferred from table I and from the constant total that the paper states.
