"""Two ways to add up the numbers below n."""

import citeark

workload = citeark.Workload()


@workload.inputs
def size(n: int) -> int:
    return n


@workload.implementation("formula")
def formula(n: int) -> int:
    return n * (n - 1) // 2


@workload.implementation("loop")
def loop(n: int) -> int:
    return sum(range(n))
