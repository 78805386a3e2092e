citeark: 1
paper: flashattention-2
id: gemm
source:
  title: "FlashAttention-2: Faster Attention with Better Parallelism and Work Partitioning"
  authors: Tri Dao
  year: 2023
  version: arXiv, 18 July 2023
  doi: 10.48550/arXiv.2307.08691
device: A100 80GB SXM4
workload: matmul
dtype: fp16
assumes: The passage names no library or size, so any product may reach it and none can refute it.
names:
  impl: {torch: matrix multiplication}
claims:
  - id: share-of-peak
    says: up to 80–90% of peak
    at: section 1
    subject: {impl: torch}
