citeark: 1
id: sums
source: {title: Sums of ranges, year: 2026}
workload: workload.py:workload
grid: {n: [20000, 40000]}
protocol: {processes: 3, rounds: 5}
claims:
  - id: formula
    says: at least 2x faster
    subject: {impl: formula}
    baseline: {impl: loop}
  - id: loop
    says: at least 3x faster
    subject: {impl: loop}
    baseline: {impl: formula}
