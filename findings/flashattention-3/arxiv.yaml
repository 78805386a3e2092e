citeark: 1
paper: flashattention-3
id: arxiv
source:
  title: "FlashAttention-3: Fast and Accurate Attention with Asynchrony and Low-precision"
  authors: [Jay Shah, Ganesh Bikshandi, Ying Zhang, Vijay Thakkar, Pradeep Ramani, Tri Dao]
  year: 2024
  version: arXiv, 16 July 2024
  doi: 10.48550/arXiv.2407.08608
device: H100 80GB SXM5
workload: attention
dtype: fp16
grid:
  seq_len: [512, 1024, 2048, 4096, 8192, 16384]
  head_dim: [64, 128, 256]
  causal: [false, true]
differences: The authors locked the GPU's clock at 1830 MHz, and citeark changes no setting.
stand_ins:
  - for: {impl: flash3_arxiv}
    use: {impl: flash3}
    because: it is the authors' own, but their later releases are faster
  - for: {impl: flash2_5_8}
    use: {impl: flash2}
    because: it is the authors' own FlashAttention-2, in an earlier release
  - for: {impl: flash2_5_8}
    use: {impl: sdpa_flash}
    because: PyTorch's flash back end is a later build of FlashAttention-2
  - for: {impl: cudnn_9_1}
    use: {impl: sdpa_cudnn}
    because: it is cuDNN's attention, in the release that comes with PyTorch
  - for: {impl: triton_3_0}
    use: {impl: citeark_triton}
    because: it is also FlashAttention-2 in Triton, tuned for Hopper
  - for: {impl: eager_2_3}
    use: {impl: eager}
    because: it is standard attention on the PyTorch at hand
names:
  impl:
    flash3_arxiv: FlashAttention-3
    flash2_5_8: FlashAttention-2
    triton_3_0: Triton
    eager_2_3: standard attention
    cudnn_9_1: cuDNN
  pass: {forward: forward, backward: backward}
  seq_len: length
  head_dim: head dim
claims:
  - id: peak
    says: up to 740 TFLOPs/s
    at: abstract, sections 1 and 4
    headline: true
    subject: {impl: flash3_arxiv}
    where: {pass: forward}
  - id: share-of-peak
    says: up to 75% of peak
    at: abstract, sections 1 and 4
    subject: {impl: flash3_arxiv}
    where: {pass: forward}
  - id: forward
    says: 1.5–2.0x faster, forward
    at: abstract, sections 1, 4.1 and 5
    headline: true
    subject: {impl: flash3_arxiv}
    baseline: {impl: flash2_5_8}
    where: {pass: forward}
  - id: best-over-flash2
    says: up to 2.0x faster
    at: section 4
    subject: {impl: flash3_arxiv}
    baseline: {impl: flash2_5_8}
    where: {pass: forward}
  - id: backward
    says: 1.5–1.75x faster, backward
    at: sections 1 and 4.1
    subject: {impl: flash3_arxiv}
    baseline: {impl: flash2_5_8}
    where: {pass: backward, head_dim: [64, 128], causal: false}
    assumes: The cells are those of figure 6.
  - id: over-triton
    says: up to 1.5x faster
    at: section 4
    subject: {impl: flash3_arxiv}
    baseline: {impl: triton_3_0}
    where: {pass: forward}
    assumes: The "up to" of the sentence's first number is taken to cover this one too.
  - id: over-standard
    says: up to 3–16x faster
    at: section 4.1
    subject: {impl: flash3_arxiv}
    baseline: {impl: eager_2_3}
    where: {pass: forward, head_dim: [64, 128]}
    assumes: The cells are those in which figure 5 has standard attention.
  - id: over-cudnn
    says: faster than cuDNN at lengths of 1k and above
    predicate: at least 1x faster
    at: section 4.1
    subject: {impl: flash3_arxiv}
    baseline: {impl: cudnn_9_1}
    where: {pass: forward, seq_len: [1024, 2048, 4096, 8192, 16384]}
