citeark: 1
paper: flashattention-2
id: causal-gain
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
  impl: {flash2: FlashAttention-2}
  pass: {forward: forward}
  seq_len: length
  head_dim: head dim
claims:
  - id: forward
    says: around 1.7–1.8× faster
    at: section 3.1.1
    headline: true
    subject: {impl: flash2, causal: true}
    baseline: {impl: flash2, causal: false}
    where: {pass: forward}
    assumes:
      - >-
        The passage names no pass, device or grid, so the forward pass of its subsection and the
        set-up of section 4.1 are taken.
