citeark: 1
paper: citeark
id: kernel-error
source:
  title: citeark
workload: attention-properties
protocol: {processes: 5, rounds: 1}
grid:
  batch: 1
  seq_len: [1000, 4096]
  head_dim: [64, 128, 256]
  causal: [false, true]
  pass: [forward, backward]
  dtype: [fp16, bf16]
names:
  impl: {citeark_triton: citeark's kernel, eager: standard attention}
  pass: {forward: forward, backward: backward}
  seq_len: length
  head_dim: head dim
claims:
  - id: against-eager
    says: at most 2x the RMSE
    subject: {impl: citeark_triton}
    baseline: {impl: eager}
