citeark: 1
paper: flashattention-3
id: flash2-share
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
  head_dim: [64, 128]
  causal: [false, true]
stand_ins:
  - for: {impl: flash2}
    use: {impl: flash2_5_8}
    because: it is the release that the paper measured
  - for: {impl: flash2}
    use: {impl: sdpa_flash}
    because: PyTorch's flash back end is a later build of FlashAttention-2
names:
  impl: {flash2: FlashAttention-2}
  pass: {forward: forward}
  seq_len: length
  head_dim: head dim
claims:
  - id: share-of-peak
    says: 35% of peak
    at: abstract and section 1
    subject: {impl: flash2}
    where: {pass: forward}
    assumes:
      - The passage names no release, pass or size, so any release counts, on the forward pass.
    differences: The authors locked the GPU's clock at 1830 MHz, and citeark changes no setting.
