citeark: 1
paper: flashattention-3
id: arxiv-error
source:
  title: "FlashAttention-3: Fast and Accurate Attention with Asynchrony and Low-precision"
  authors: [Jay Shah, Ganesh Bikshandi, Ying Zhang, Vijay Thakkar, Pradeep Ramani, Tri Dao]
  year: 2024
  version: arXiv, 16 July 2024
  doi: 10.48550/arXiv.2407.08608
device: H100 80GB SXM5
workload: attention-outliers
protocol: {processes: 5, rounds: 1}
assumes:
  - The paper gives no sizes for this test, so the workload's own are taken.
  - >-
    The paper does not say whether standard attention scales the queries or the scores, which
    changes its error. Both are measured.
  - >-
    The reference sees the inputs before they are rounded, since only then do errors come out near
    those of table 3. With rounded inputs the FP16 ratios would be about twice as high.
stand_ins:
  - for: {impl: flash3_arxiv}
    use: {impl: flash3}
    because: it is the authors' own, but a later release
  - for: {impl: flash2_5_8}
    use: {impl: flash2}
    because: it is the authors' own FlashAttention-2, in an earlier release
  - for: {impl: flash2_5_8}
    use: {impl: sdpa_flash}
    because: PyTorch's flash back end is a later build of FlashAttention-2
  - for: {impl: flash3_fp8}
    use: {impl: emulated_fp8}
    because: it rounds as the paper describes, but in PyTorch
names:
  impl:
    flash2_5_8: FlashAttention-2
    standard_fp16: standard attention in FP16
    flash3_arxiv: FlashAttention-3
    flash3_fp8: FlashAttention-3 in FP8
    standard_fp8: standard attention in FP8
  seq_len: length
  head_dim: head dim
claims:
  - id: flash2-fp16
    says: 1.7x lower RMSE
    at: section 4.3
    subject: {impl: flash2_5_8}
    baseline: {impl: standard_fp16}
    device: any
  - id: flash3-fp16
    says: 1.7x lower RMSE
    at: section 4.3
    subject: {impl: flash3_arxiv}
    baseline: {impl: standard_fp16}
    device: any
  - id: flash3-fp8
    says: 2.6x lower RMSE
    at: abstract and section 4.3
    headline: true
    subject: {impl: flash3_fp8}
    baseline: {impl: standard_fp8}
    device: any
figures:
  - id: table-3
    at: table 3
    metric: rmse
    needs: the sizes of the authors' test, on which an absolute error depends
    where: {sizes: unstated}
    across:
      impl:
        [standard_fp16, flash2_5_8, flash3_arxiv, standard_fp8, flash3_fp8, flash3_fp8_unblocked,
         flash3_fp8_unrotated]
    rows:
      - values: [3.2e-4, 1.9e-4, 1.9e-4, 2.4e-2, 9.1e-3, 9.3e-3, 2.4e-2]
