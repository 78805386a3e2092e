citeark: 1
paper: flashattention-2
id: flash1
source:
  title: "FlashAttention-2: Faster Attention with Better Parallelism and Work Partitioning"
  authors: Tri Dao
  year: 2023
  version: arXiv, 18 July 2023
  doi: 10.48550/arXiv.2307.08691
# What the paper says of its predecessor.
device: A100 80GB SXM4
workload: attention
protocol: {repeats: 30}   # as in the authors' benchmark script; the paper states no count
grid:
  seq_len: [512, 1024, 2048, 4096, 8192, 16384]
  head_dim: [64, 128]
  causal: [false, true]
dtype: fp16
assumes:
  - Where a passage gives no sizes, the grid of section 4.1 is taken.
differences:
  - FlashAttention is the authors' last release of it, 1.0.9.
  - >-
    Standard attention does not pay for the copies out of packed QKV that the authors' script
    makes, which count at short lengths.
names:
  impl: {flash1: FlashAttention, eager: standard attention}
  pass: {combined: forward and backward, backward: backward, forward: forward}
  seq_len: length
  head_dim: head dim
claims:
  - id: speedup
    says: 2–4x faster
    at: abstract, sections 1 and 2.3.1
    subject: {impl: flash1}
    baseline: {impl: eager}
    where: {pass: combined}
    assumes:
      - >-
        The baseline is taken as the standard attention of section 1, not the optimised ones of the
        abstract, over both passes.
  - id: backward-speedup
    says: 2–4x faster, backward
    at: section 2.3.2
    subject: {impl: flash1}
    baseline: {impl: eager}
    where: {pass: backward}
    assumes: The passage names no baseline, so standard attention is taken.
  - id: memory
    says: 10–20x less memory
    at: sections 1 and 2.3.2
    subject: {impl: flash1}
    baseline: {impl: eager}
    where: {pass: forward}
    device: any
    assumes: Memory is taken as the forward pass's peak beyond its inputs.
  - id: share-of-peak
    says: 25–40% of peak
    at: abstract
    subject: {impl: flash1}
    where: {pass: combined}
    assumes: The abstract names no pass, so forward plus backward is taken.
  - id: forward-share
    says: 30–50% of peak, forward
    at: section 1, citing figure 5
    subject: {impl: flash1}
    where: {pass: forward}
  - id: backward-share
    says: 25–35% of peak, backward
    at: section 1, citing figure 6
    subject: {impl: flash1}
    where: {pass: backward}
