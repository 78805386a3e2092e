citeark: 1
paper: flashattention-2
id: headline
source:
  title: "FlashAttention-2: Faster Attention with Better Parallelism and Work Partitioning"
  authors: Tri Dao
  year: 2023
  version: arXiv, 18 July 2023
  doi: 10.48550/arXiv.2307.08691
device: A100 80GB SXM4
workload: attention
protocol: {repeats: 30}   # as in the authors' benchmark script; the paper states no count
grid:
  seq_len: [512, 1024, 2048, 4096, 8192, 16384]
  head_dim: [64, 128]
  causal: [false, true]
dtype: fp16
stand_ins:
  - for: {impl: flash2}
    use: {impl: sdpa_flash}
    because: PyTorch's flash back end is a later build of FlashAttention-2
  - for: {impl: xformers_cutlass}
    use: {impl: sdpa_efficient}
    because: PyTorch's memory-efficient back end is a later build of those CUTLASS kernels
differences:
  - FlashAttention-2 is the authors' release 2.0.4, a little later than the paper, on today's CUDA.
  - >-
    The authors timed warm calls back to back on the host; citeark times single calls on the GPU,
    with a flushed cache.
names:
  impl:
    flash2: FlashAttention-2
    flash1: FlashAttention
    xformers_cutlass: xformers
    eager: standard attention
  pass: {combined: forward and backward, forward: forward, backward: backward}
  seq_len: length
  head_dim: head dim
claims:
  - id: over-flash1
    says: around 2x faster
    at: abstract, sections 1 and 4.1
    headline: true
    subject: {impl: flash2}
    baseline: {impl: flash1}
    where: {pass: combined}
    assumes: &combined
      - The paper names no pass for this figure, so forward plus backward (figure 4) is taken.
    differences: &flash1 FlashAttention is the authors' last release of it, 1.0.9.
  - id: in-conclusion
    says: 2x faster
    at: section 5
    subject: {impl: flash2}
    baseline: {impl: flash1}
    where: {pass: combined}
    assumes: *combined
    differences: *flash1
  - id: in-method
    says: 2–3x faster
    at: section 3, opening
    subject: {impl: flash2}
    baseline: {impl: flash1}
    where: {pass: combined}
    assumes:
      - The passage names no baseline or pass, so FlashAttention and both passes are taken.
    differences: *flash1
  - id: over-xformers
    says: around 2x faster
    at: section 4.1
    subject: {impl: flash2}
    baseline: {impl: xformers_cutlass}
    where: {pass: combined}
    assumes: *combined
  - id: over-pytorch
    says: up to 10x faster
    at: section 4.1
    subject: {impl: flash2}
    baseline: {impl: eager}
    where: {pass: [forward, backward, combined]}
    differences: >-
      Standard attention does not pay for the copies out of packed QKV that the authors' script
      makes, which count at short lengths.
  - id: share-of-peak
    says: 50–73% of peak
    at: abstract
    headline: true
    subject: {impl: flash2}
    where: {pass: forward}
    assumes:
      - The abstract names no pass, so forward is taken, for which section 1 gives the 73%.
  - id: best-share
    says: up to 73% of peak
    at: section 4, first item
    subject: {impl: flash2}
    where: {pass: [forward, backward, combined]}
