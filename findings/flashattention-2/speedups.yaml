citeark: 1
paper: flashattention-2
id: speedups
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
stand_ins:
  - for: {impl: flash2}
    use: {impl: sdpa_flash}
    because: PyTorch's flash back end is a later build of FlashAttention-2
differences:
  - FlashAttention-2 is the authors' release 2.0.4, a little later than the paper, on today's CUDA.
  - >-
    The authors timed warm calls back to back on the host; citeark times single calls on the GPU,
    with a flushed cache.
names:
  impl:
    flash2: FlashAttention-2
    flash1: FlashAttention
    triton_ops: Triton
    eager: standard attention
  pass: {combined: forward and backward, forward: forward, backward: backward}
  seq_len: length
  head_dim: head dim
claims:
  - id: over-flash1
    says: 1.7–3.0× faster
    at: section 4, first item
    subject: {impl: flash2}
    baseline: {impl: flash1}
    where: {pass: combined}
    assumes: &combined
      - The paper names no pass for this range, so forward plus backward (figure 4) is taken.
    differences: FlashAttention is the authors' last release of it, 1.0.9.
  - id: over-triton
    says: 1.3–2.5× faster
    at: section 4, first item
    subject: {impl: flash2}
    baseline: {impl: triton_ops}
    where: {pass: combined}
    assumes: *combined
    differences: &triton >-
      The Triton kernel is that of Triton 2.1.0, from two months after the paper, compiled by a
      Triton three years newer.
  - id: over-pytorch
    says: 3–10× faster
    at: section 4, first item
    subject: {impl: flash2}
    baseline: {impl: eager}
    where: {pass: combined}
    assumes: *combined
    differences: >-
      Standard attention does not pay for the copies out of packed QKV that the authors' script
      makes, which count at short lengths.
  - id: forward-triton
    says: around 1.3–1.5× faster, forward
    at: section 4.1
    subject: {impl: flash2}
    baseline: {impl: triton_ops}
    where: {pass: forward}
    differences: *triton
  - id: backward-triton
    says: around 2x faster, backward
    at: section 4.1
    headline: true
    subject: {impl: flash2}
    baseline: {impl: triton_ops}
    where: {pass: backward}
    differences: *triton
