citeark: 1
paper: flashattention-3
id: neurips-gemm
source:
  title: "FlashAttention-3: Fast and Accurate Attention with Asynchrony and Low-precision"
  authors: [Jay Shah, Ganesh Bikshandi, Ying Zhang, Vijay Thakkar, Pradeep Ramani, Tri Dao]
  year: 2024
  version: NeurIPS 2024
  doi: 10.52202/079017-2193
device: H100 80GB SXM5
workload: matmul
dtype: fp16
grid:
  n: [2048, 4096, 8192]
assumes:
  - The passage names no sizes, so large square matrices are taken.
differences: The authors locked the GPU's clock at 1830 MHz, and citeark changes no setting.
stand_ins:
  - {for: {impl: tuned_gemm}, use: {impl: torch}, because: the passage names no library}
names:
  impl: {tuned_gemm: matrix multiplication}
claims:
  - id: share-of-peak
    says: 80–85% of peak
    at: section 1
    subject: {impl: tuned_gemm}
