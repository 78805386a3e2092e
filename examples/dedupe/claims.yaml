citeark: 1
id: dedupe
grid:
  n: [3000, 6000] # With these listed, a size that goes missing fails the gate.
claims:
  - id: speed
    says: at least 3x faster
    places: README.md # The gate fails if these words change there.
    subject: {impl: with_set}
    baseline: {impl: with_list}
