"""Clocks for the CPU and for CUDA, and the garbage collector's share of a call."""
