"""Throwaway servers on loopback, for the tests, `scripts/stack`, the benchmark and the fault drill."""
